// What the game needs of the browser beyond miniquad's loader. src/web/page.rs calls it.
"use strict";

(async () => {
  const PREFIX = "tetris/";
  const status = /** @type {HTMLElement} */ (document.getElementById("status"));
  let [keyCaps, watched, answer] = ["", "", new Uint8Array()];

  /** @type {WebSocket | undefined} */
  let socket;
  /** @type {string[]} */
  let heard = [];
  const closeSocket = () => {
    socket?.close();
    [socket, heard] = [undefined, []];
  };
  /** @param {string} url */
  const openSocket = (url) => {
    closeSocket();
    const own = (socket = new WebSocket(url));
    // A hidden tab gets no frames and few timers, so what the server says keeps its game going.
    /** @param {string} event */
    const tell = (event) => {
      if (own !== socket) return;
      heard.push(event);
      wasm_exports.run_unseen();
    };
    own.onopen = () => tell("opened");
    own.onmessage = ({ data }) => tell(`frame ${data}`);
    own.onclose = () => tell(`closed ${url}`);
  };
  let hasTicket = false;
  setInterval(() => hasTicket && wasm_exports.run_unseen(), 250);

  /** @type {Record<string, (first: string, second: string) => unknown>} */
  const services = {
    get: (name) => localStorage.getItem(PREFIX + name),
    set: (name, text) => localStorage.setItem(PREFIX + name, text),
    remove: (name) => localStorage.removeItem(PREFIX + name),
    list: (folder) =>
      Object.keys(localStorage)
        .filter((key) => key.startsWith(PREFIX + folder))
        .map((key) => key.slice((PREFIX + folder).length))
        .join("\n"),
    reloadIfChanged: (name) => (watched = PREFIX + name),
    date: () => Date.now(),
    minutesWest: () => new Date().getTimezoneOffset(),
    entropy: () => crypto.getRandomValues(new BigUint64Array(1))[0],
    locale: () => navigator.language,
    keyCaps: () => keyCaps,
    hasSound: () => "AudioContext" in window,
    hasPads: () => Boolean(navigator.getGamepads()),
    hasTouch: () => matchMedia("(pointer: coarse)").matches,
    wantsCalm: () => matchMedia("(prefers-reduced-motion)").matches,
    isFullScreen: () => Boolean(document.fullscreenElement),
    toggleFullScreen: () =>
      void (
        document.fullscreenElement ? document.exitFullscreen() : canvas.requestFullscreen()
      ).catch(console.warn),
    pads: () =>
      navigator
        .getGamepads()
        .map(
          (pad) =>
            pad && [
              pad.index,
              pad.axes[0] ?? 0,
              pad.axes[1] ?? 0,
              ...pad.buttons.map((b) => +b.pressed),
            ],
        )
        .join("\n"),
    openSocket,
    closeSocket,
    send: (frame) => socket?.send(frame),
    nextHeard: () => heard.shift(),
    folder: () => new URL(".", location.href).href,
    place: () => location.pathname.split("/").pop() + location.search,
    setPlace: (code) => history.replaceState(null, "", `./${code}`),
    ticket: () => sessionStorage.getItem(PREFIX + "ticket"),
    keepTicket(ticket) {
      hasTicket = ticket !== "";
      sessionStorage.setItem(PREFIX + "ticket", ticket);
    },
    // Without TLS there is no clipboard, but the text can be copied from a box.
    copy(text) {
      const show = () => prompt("", text);
      if (isSecureContext) navigator.clipboard.writeText(text).catch(show);
      else show();
    },
    prompt: (label, text) => prompt(label, text),
    ready: () => status.replaceChildren(),
    fail: (message) => console.error((status.textContent = message)),
  };
  addEventListener("storage", (event) => event.key === watched && location.reload());
  // The other mouse button means Back.
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  // The loader passes on each key and touch without its time, so the times are queued here.
  /** @type {number[]} */
  const times = [];
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    canvas.addEventListener(type, (event) => {
      // These are the browser's own, and the loader would swallow them or take them for plain keys.
      if ((event.metaKey && type === "keydown") || ["F5", "F11", "F12"].includes(event.code)) {
        return event.stopImmediatePropagation();
      }
      if (/^(Page|Home|End)/.test(event.code)) event.preventDefault();
      if (canvas.onkeydown) times.push(event.timeStamp);
    });
  }
  for (const type of /** @type {const} */ ([
    "touchstart",
    "touchmove",
    "touchend",
    "touchcancel",
  ])) {
    canvas.addEventListener(type, (event) => {
      canvas.focus();
      if (canvas.onkeydown) times.push(...Array.from(event.changedTouches, () => event.timeStamp));
    });
  }

  /** @type {AudioBuffer[]} */
  const sounds = [];
  /** @type {{ context: AudioContext, effects: GainNode, music: GainNode } | undefined} */
  let audio;
  let gains = [0, 0];
  /** @type {(sound: number, to: GainNode, loop: boolean) => void} */
  const start = (sound, to, loop) => {
    const source = new AudioBufferSourceNode(to.context, { buffer: sounds[sound], loop });
    source.connect(to);
    source.start();
  };
  // A hidden tab gets no frames, so the game cannot turn the music down itself.
  const mix = () => {
    audio?.effects.gain.setTargetAtTime(gains[0], audio.context.currentTime, 0.005);
    audio?.music.gain.setTargetAtTime(
      document.hidden ? 0 : gains[1],
      audio.context.currentTime,
      0.1,
    );
  };
  document.addEventListener("visibilitychange", mix);
  // Browsers allow sound only after a gesture.
  const wake = () => {
    if (
      !audio &&
      sounds.length > 0 &&
      "AudioContext" in window &&
      navigator.userActivation?.isActive !== false
    ) {
      const context = new AudioContext();
      const [effects, music] = [gains[0], 0].map((gain) => new GainNode(context, { gain }));
      for (const node of [effects, music]) node.connect(context.destination);
      audio = { context, effects, music };
      start(sounds.length - 1, music, true);
      mix();
    }
    audio?.context.resume().catch(console.warn);
  };
  for (const type of ["keydown", "mousedown", "touchend"]) addEventListener(type, wake);

  /** @type {(address: number, length: number) => Uint8Array} */
  const bytes = (address, length) => new Uint8Array(wasm_memory.buffer, address >>> 0, length);
  Object.assign(importObject.env, {
    /** @param {number} texts */
    call(texts) {
      const words = new Uint32Array(wasm_memory.buffer, texts >>> 0, 6);
      const [name, first, second] = [0, 2, 4].map((at) =>
        new TextDecoder().decode(bytes(words[at], words[at + 1])),
      );
      try {
        const result = services[name](first, second);
        return result == null ? -1 : (answer = new TextEncoder().encode(String(result))).length;
      } catch (error) {
        return -2 - (answer = new TextEncoder().encode(String(error))).length;
      }
    },
    /** @param {number} to */
    take_answer: (to) => bytes(to, answer.length).set(answer),
    /** @type {(samples: number, length: number, sampleRate: number) => void} */
    add_sound(samples, length, sampleRate) {
      if (!("AudioBuffer" in window)) return;
      const sound = new AudioBuffer({ length, sampleRate });
      sound.getChannelData(0).set(new Float32Array(wasm_memory.buffer, samples >>> 0, length));
      sounds.push(sound);
    },
    /** @param {number} sound */
    play: (sound) => audio?.context.state === "running" && start(sound, audio.effects, false),
    /** @type {(effects: number, music: number) => void} */
    set_gains(effects, music) {
      gains = [effects, music];
      mix();
    },
    clock: () => performance.now(),
    event_time: () => times.shift() ?? performance.now(),
  });

  try {
    const places = { Semicolon: ";", Quote: "'", Comma: ",", Period: ".", Slash: "/" };
    for (const [code, cap] of (await navigator.keyboard?.getLayoutMap().catch(() => null)) ?? []) {
      const place = code.startsWith("Key") ? code[3].toLowerCase() : Reflect.get(places, code);
      if (place && /^[!-ÿ]$/.test(cap)) keyCaps += place + cap;
    }
    // The loader insists on WebAssembly's media type, which not every file host gives.
    const response = await fetch("tetris.wasm");
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    load(
      URL.createObjectURL(new Blob([await response.arrayBuffer()], { type: "application/wasm" })),
    );
  } catch (error) {
    services.fail(`Tetris could not be loaded. ${error}`, "");
  }
})();
