/* The LM4F120 and the TM4C123. The LM3S6965 has the same flash and twice the RAM. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM   : ORIGIN = 0x20000000, LENGTH = 32K
}
