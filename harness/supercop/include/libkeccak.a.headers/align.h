/* XKCP's spelling of an alignment. */
#ifndef LIBKECCAK_ALIGN_H
#define LIBKECCAK_ALIGN_H

#undef ALIGN
#define ALIGN(bytes) __attribute__((aligned(bytes)))

#endif
