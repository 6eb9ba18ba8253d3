/* XKCP's names for the byte order. */
#ifndef LIBKECCAK_BRG_ENDIAN_H
#define LIBKECCAK_BRG_ENDIAN_H

#define IS_BIG_ENDIAN       __ORDER_BIG_ENDIAN__
#define IS_LITTLE_ENDIAN    __ORDER_LITTLE_ENDIAN__
#define PLATFORM_BYTE_ORDER __BYTE_ORDER__

#endif
