/* The AES round without tables: Haraka's round keys come from the secret seed. */
#ifndef AES_ROUND_H
#define AES_ROUND_H

#include "backend.h"

#define aes_round CRYPTO_NAMESPACE(aes_round)

/* SubBytes, ShiftRows, MixColumns and AddRoundKey on each of up to 4 blocks, under its own key. */
void aes_round(node_word *states, int count, const node_word *keys);

#endif
