/* The hash function H of the set, and the digests of the rounds. */
#ifndef GUI_HASH_H
#define GUI_HASH_H

#include "bits.h"
#include "gui_params.h"
#include "sha256.h"
#include "sha512.h"

/* `out` may overlap `in`. */
static inline void gui_hash(uint8_t out[GUI_HASH_BYTES], const uint8_t *in, size_t length)
{
#if GUI_HASH_BYTES == 32
    sha256(out, in, length);
#elif GUI_HASH_BYTES == 48
    struct sha512 hash;

    sha384_init(&hash);
    sha512_absorb(&hash, in, length);
    sha512_finish(out, GUI_HASH_BYTES, &hash);
#else
    sha512(out, in, length);
#endif
}

/* Consecutive pieces of the stream h, H(h), H(H(h)), ..., where h is the hash of the message, or
 * with a salt the hash of that and the salt. */
static inline void round_digests(struct vector digest[HFE_ROUNDS],
                                 const uint8_t hash[GUI_HASH_BYTES], const uint8_t *salt)
{
    uint8_t stream[ROUND_UP(HFE_ROUNDS * GUI_ENTRY_BYTES, GUI_HASH_BYTES) + HFE_SALT_BYTES];

    memcpy(stream, hash, GUI_HASH_BYTES);
    if (HFE_SALT_BYTES > 0) {
        memcpy(stream + GUI_HASH_BYTES, salt, HFE_SALT_BYTES);
        gui_hash(stream, stream, GUI_HASH_BYTES + HFE_SALT_BYTES);
    }
    for (int at = GUI_HASH_BYTES; at < HFE_ROUNDS * GUI_ENTRY_BYTES; at += GUI_HASH_BYTES)
        gui_hash(stream + at, stream + at - GUI_HASH_BYTES, GUI_HASH_BYTES);
    for (int round = 0; round < HFE_ROUNDS; round++)
        digest[round] = vector_load(stream + round * GUI_ENTRY_BYTES, HFE_EQUATIONS);
}

#endif
