//! Links, codes and addresses, as people paste and type them.

use tetris_net::{Address, Code, Invitation};

#[test]
fn a_link_reads_the_same_however_it_was_pasted() {
    let clean = "https://example.org/eu-k3v9x2m70a";
    for pasted in [
        "  https://example.org/eu-k3v9x2m70a\r\n",
        "<https://example.org/eu-k3v9x2m70a>.",
        "\u{feff}“https://example.org/eu-k3v9x2m70a/”",
        "HTTPS://example.org/EU-K3V9X2M7OA?utm_source=chat#top",
        "wss://example.org/eu-k3v9x2m70a",
        "example.org/eu-k3v9x2m70a",
    ] {
        assert_eq!(pasted.parse::<Invitation>().unwrap().to_string(), clean, "{pasted:?}");
    }
    assert!(format!("{clean}?watch").parse::<Invitation>().unwrap().watch);
    assert_eq!("k3v9x2m70a".parse::<Invitation>().unwrap().address, None);
}

#[test]
fn an_address_leads_to_its_socket() {
    let code = Code::new(Some("a"), 1).unwrap();
    for (address, socket) in [
        ("https://example.org/games/", "wss://example.org/games/socket"),
        ("192.168.1.5:7474", "ws://192.168.1.5:7474/socket"),
        ("localhost", "ws://localhost/socket"),
        ("http://[::1]:80", "ws://[::1]:80/socket"),
    ] {
        let address: Address = address.parse().unwrap();
        assert_eq!(address.socket(None), socket);
        assert_eq!(address.socket(Some(&code)), format!("{socket}/a-1000000000"));
    }
}

#[test]
fn what_is_no_link_is_refused_and_quoted_as_text() {
    for text in [
        "",
        "https://example.org",
        "k3v9x2m70",
        "-k3v9x2m70a",
        "ftp://x/k3v9x2m70a",
        "http://a\x1bb/k3v9x2m70a",
    ] {
        let error = text.parse::<Invitation>().unwrap_err().to_string();
        assert!(error.contains("is not a") && !error.contains('\x1b'), "{error}");
    }
    assert!(Code::new(Some("a-b"), 0).is_err());
}

#[test]
fn each_of_fifty_bits_changes_a_code() {
    let codes = (0..50).map(|bit| Code::new(None, 1 << bit).unwrap().to_string());
    assert_eq!(std::collections::BTreeSet::from_iter(codes).len(), 50);
}
