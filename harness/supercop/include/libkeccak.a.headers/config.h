/* The parts of XKCP whose interfaces are offered here. */
#ifndef LIBKECCAK_CONFIG_H
#define LIBKECCAK_CONFIG_H

#define XKCP_has_Sponge_Keccak
#define XKCP_has_FIPS202
#define XKCP_has_KeccakP1600
#define XKCP_has_KeccakP1600times4

#endif
