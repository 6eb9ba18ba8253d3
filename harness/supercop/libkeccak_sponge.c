/* XKCP's sponge, and the hashing interfaces above it. */
#include <libkeccak.a.headers/SP800-185.h>
#include <libkeccak.a.headers/SimpleFIPS202.h>

#include "bytes.h"
#include "keccak.h"
#include "sponge.h"

#define WIDTH         1600
#define CSHAKE_SUFFIX 0x04

typedef KeccakWidth1600_SpongeInstance instance_t;

_Static_assert(sizeof(struct sponge) <= offsetof(instance_t, squeezing), "an instance holds one");

static struct sponge *sponge_of(instance_t *instance)
{
    return (struct sponge *)instance->opaque;
}

int KeccakWidth1600_SpongeInitialize(instance_t *instance, unsigned rate, unsigned capacity)
{
    if (rate + capacity != WIDTH || rate == 0 || rate > WIDTH || rate % 64 != 0)
        return 1;
    sponge_init(sponge_of(instance), rate / 8);
    instance->squeezing = 0;
    return 0;
}

int KeccakWidth1600_SpongeAbsorb(instance_t *instance, const unsigned char *in, size_t bytes)
{
    if (instance->squeezing)
        return 1;
    sponge_absorb(sponge_of(instance), in, bytes);
    return 0;
}

int KeccakWidth1600_SpongeAbsorbLastFewBits(instance_t *instance, unsigned char suffix)
{
    struct sponge *sponge = sponge_of(instance);

    if (instance->squeezing || suffix == 0)
        return 1;
    /* A suffix that fills the block leaves the padding's last bit to another. */
    if (suffix >= 0x80 && sponge->position == sponge->rate - 1) {
        sponge_absorb(sponge, &suffix, 1);
        suffix = 0;
    }
    sponge_pad(sponge, suffix);
    instance->squeezing = 1;
    return 0;
}

int KeccakWidth1600_SpongeSqueeze(instance_t *instance, unsigned char *out, size_t bytes)
{
    if (!instance->squeezing)
        KeccakWidth1600_SpongeAbsorbLastFewBits(instance, 1);
    sponge_squeeze(out, bytes, sponge_of(instance));
    return 0;
}

int KeccakWidth1600_Sponge(unsigned rate, unsigned capacity, const unsigned char *in,
                           size_t in_bytes, unsigned char suffix, unsigned char *out,
                           size_t out_bytes)
{
    instance_t instance;

    return KeccakWidth1600_SpongeInitialize(&instance, rate, capacity) ||
           KeccakWidth1600_SpongeAbsorb(&instance, in, in_bytes) ||
           KeccakWidth1600_SpongeAbsorbLastFewBits(&instance, suffix) ||
           KeccakWidth1600_SpongeSqueeze(&instance, out, out_bytes);
}

HashReturn Keccak_HashInitialize(Keccak_HashInstance *hash, unsigned rate, unsigned capacity,
                                 unsigned digest_bits, unsigned char suffix)
{
    hash->fixedOutputLength = digest_bits;
    hash->delimitedSuffix = suffix;
    return suffix == 0 || KeccakWidth1600_SpongeInitialize(&hash->sponge, rate, capacity);
}

HashReturn Keccak_HashUpdate(Keccak_HashInstance *hash, const BitSequence *in, BitLength bits)
{
    const unsigned spare = bits % 8;

    if (KeccakWidth1600_SpongeAbsorb(&hash->sponge, in, bits / 8))
        return KECCAK_FAIL;
    if (spare > 0) {
        /* The bits beyond a whole byte go in front of the suffix. */
        unsigned tail = (in[bits / 8] & ((1U << spare) - 1)) | hash->delimitedSuffix << spare;

        if (tail > 0xff) {
            sponge_absorb(sponge_of(&hash->sponge), &(uint8_t){tail & 0xff}, 1);
            tail >>= 8;
        }
        hash->delimitedSuffix = tail;
    }
    return KECCAK_SUCCESS;
}

HashReturn Keccak_HashFinal(Keccak_HashInstance *hash, BitSequence *digest)
{
    return KeccakWidth1600_SpongeAbsorbLastFewBits(&hash->sponge, hash->delimitedSuffix) ||
           KeccakWidth1600_SpongeSqueeze(&hash->sponge, digest, hash->fixedOutputLength / 8);
}

HashReturn Keccak_HashSqueeze(Keccak_HashInstance *hash, BitSequence *out, BitLength bits)
{
    return bits % 8 != 0 || KeccakWidth1600_SpongeSqueeze(&hash->sponge, out, bits / 8);
}

/* SP 800-185's left_encode. */
static void absorb_number(struct sponge *sponge, uint64_t number)
{
    uint8_t encoded[9] = {1};

    while (encoded[0] < 8 && number >> 8 * encoded[0] != 0)
        encoded[0]++;
    store_be(encoded + 1, number, encoded[0]);
    sponge_absorb(sponge, encoded, 1 + encoded[0]);
}

static void cshake_init(struct sponge *sponge, size_t rate, const uint8_t *name, size_t name_bits,
                        const uint8_t *custom, size_t custom_bits)
{
    sponge_init(sponge, rate);
    if (name_bits == 0 && custom_bits == 0)
        return;
    absorb_number(sponge, rate);
    absorb_number(sponge, name_bits);
    sponge_absorb(sponge, name, name_bits / 8);
    absorb_number(sponge, custom_bits);
    sponge_absorb(sponge, custom, custom_bits / 8);
    if (sponge->position > 0)
        keccak_permute(sponge->state);
    sponge->position = 0;
}

#define SHAKE_AND_CSHAKE(level)                                                                    \
    int SHAKE##level(unsigned char *out, size_t out_bytes, const unsigned char *in,                \
                     size_t in_bytes)                                                              \
    {                                                                                              \
        shake##level(out, out_bytes, in, in_bytes);                                                \
        return 0;                                                                                  \
    }                                                                                              \
    int cSHAKE##level(const BitSequence *in, BitLength in_bits, BitSequence *out,                  \
                      BitLength out_bits, const BitSequence *name, BitLength name_bits,            \
                      const BitSequence *custom, BitLength custom_bits)                            \
    {                                                                                              \
        struct sponge sponge;                                                                      \
        if ((in_bits | out_bits | name_bits | custom_bits) % 8 != 0)                               \
            return 1;                                                                              \
        cshake_init(&sponge, SHAKE##level##_RATE, name, name_bits, custom, custom_bits);           \
        sponge_absorb(&sponge, in, in_bits / 8);                                                   \
        sponge_pad(&sponge, name_bits || custom_bits ? CSHAKE_SUFFIX : SHAKE_SUFFIX);              \
        sponge_squeeze(out, out_bits / 8, &sponge);                                                \
        return 0;                                                                                  \
    }

#define SHA3(bits)                                                                                 \
    int SHA3_##bits(unsigned char *out, const unsigned char *in, size_t bytes)                     \
    {                                                                                              \
        sha3(out, (bits) / 8, in, bytes);                                                          \
        return 0;                                                                                  \
    }

SHAKE_AND_CSHAKE(128)
SHAKE_AND_CSHAKE(256)
SHA3(224)
SHA3(256)
SHA3(384)
SHA3(512)
