/* XKCP's hashing in steps. Lengths are in bits, and only the last update may end within a byte. */
#ifndef LIBKECCAK_KECCAKHASH_H
#define LIBKECCAK_KECCAKHASH_H

#include "KeccakSponge.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint8_t BitSequence;
typedef size_t BitLength;
typedef enum { KECCAK_SUCCESS, KECCAK_FAIL, KECCAK_BAD_HASHLEN } HashReturn;

typedef struct {
    KeccakWidth1600_SpongeInstance sponge;
    unsigned fixedOutputLength;
    unsigned char delimitedSuffix;
} Keccak_HashInstance;

HashReturn Keccak_HashInitialize(Keccak_HashInstance *hash, unsigned rate, unsigned capacity,
                                 unsigned digest_bits, unsigned char suffix);
HashReturn Keccak_HashUpdate(Keccak_HashInstance *hash, const BitSequence *in, BitLength bits);
HashReturn Keccak_HashFinal(Keccak_HashInstance *hash, BitSequence *digest);
HashReturn Keccak_HashSqueeze(Keccak_HashInstance *hash, BitSequence *out, BitLength bits);

#define Keccak_HashInitialize_SHAKE128(hash) Keccak_HashInitialize(hash, 1344, 256, 0, 0x1f)
#define Keccak_HashInitialize_SHAKE256(hash) Keccak_HashInitialize(hash, 1088, 512, 0, 0x1f)
#define Keccak_HashInitialize_SHA3_224(hash) Keccak_HashInitialize(hash, 1152, 448, 224, 0x06)
#define Keccak_HashInitialize_SHA3_256(hash) Keccak_HashInitialize(hash, 1088, 512, 256, 0x06)
#define Keccak_HashInitialize_SHA3_384(hash) Keccak_HashInitialize(hash, 832, 768, 384, 0x06)
#define Keccak_HashInitialize_SHA3_512(hash) Keccak_HashInitialize(hash, 576, 1024, 512, 0x06)

#ifdef __cplusplus
}
#endif

#endif
