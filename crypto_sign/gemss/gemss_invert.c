#include "gemss_invert.h"

#include "split.h"
#include "sponge.h"

#define MAX_ATTEMPTS 128 /* all fail with probability e^-128 */

/* The removed bits are drawn as the whole bytes that they touch, behind the target. */
struct gemss_choice gemss_draw_choice(const struct byte_source *random)
{
    enum { MINUS_BYTES = GF_BYTES - HFE_EQUATIONS / 8, VINEGAR_BYTES = BYTES_FOR(HFE_VINEGAR) };
    uint8_t bytes[MINUS_BYTES + VINEGAR_BYTES];

    random->draw(bytes, sizeof bytes, random->state);
    return (struct gemss_choice){
        .minus = load_le(bytes, MINUS_BYTES) >> HFE_EQUATIONS % 8 & low_bits(HFE_MINUS),
        .vinegar = load_le(bytes + MINUS_BYTES, VINEGAR_BYTES) & low_bits(HFE_VINEGAR),
    };
}

static struct vector apply_factors(struct vector x, const struct matrix factor[GEMSS_FACTORS])
{
    for (int k = 0; k < GEMSS_FACTORS; k++)
        x = matrix_apply(x, &factor[k]);
    return x;
}

/* 1 if x < y as integers, else 0: the borrow of x - y. */
static uint64_t is_less(struct gf x, struct gf y)
{
    uint64_t borrow = 0;

    for (int w = 0; w < GF_WORDS; w++) {
        uint64_t a = x.word[w], b = y.word[w];
        borrow = ((~a & b) | (~(a ^ b) & (a - b - borrow))) >> 63;
    }
    return borrow;
}

/* Bit by bit, as the time of a division depends on its operands. */
static uint64_t secret_modulo(uint64_t x, uint64_t modulus)
{
    uint64_t rest = 0;

    for (int bit = 63; bit >= 0; bit--) {
        rest = 2 * rest + (x >> bit & 1) - modulus;
        rest += modulus & ct_mask(rest >> 63);
    }
    return rest;
}

/* The hash of the right-hand side says which root to take, counting from the least. */
static struct gf choose_root(const struct gf *roots, int count, struct gf right_side)
{
    uint8_t bytes[GF_BYTES], digest[GEMSS_HASH_BYTES];
    struct gf chosen = {{0}};

    if (count == 1)
        return roots[0];
    bits_store(bytes, right_side.word, HFE_N);
    sha3(digest, sizeof digest, bytes, sizeof bytes);

    uint64_t wanted = secret_modulo(load_le64(digest), count);
    for (int i = 0; i < count; i++) {
        uint64_t rank = 0;

        for (int j = 0; j < count; j++)
            rank += is_less(roots[j], roots[i]);
        chosen = gf_add_if(chosen, roots[i], ct_zero_mask(rank ^ wanted));
    }
    return chosen;
}

int gemss_attempt(struct vector *s, const struct gemss_secret *key, const struct vector *target,
                  struct gemss_choice choice, const struct byte_source *random)
{
    struct vector y = *target;
    struct hfe_terms f;
    struct root_product product;
    struct gf roots[HFE_MAX_ROOTS];

    bits_add(y.word, HFE_EQUATIONS, &choice.minus, 0, HFE_MINUS);

    struct gf right_side = gf_from_vector(apply_factors(y, key->t_inverse));
    hfe_fix_vinegar(&f, &key->f, choice.vinegar);
    f.term[0] = gf_add(f.term[0], right_side);

    int count = hfe_root_product(&product, &f, HFE_MAX_ROOTS, &key->tables);
    if (count == 0)
        return 0;
    if (count > HFE_MAX_ROOTS || hfe_split(roots, &product, count, random) != 0)
        return -1;

    struct vector z = vector_prefix(choose_root(roots, count, right_side).word, HFE_N);
    bits_add(z.word, HFE_N, &choice.vinegar, 0, HFE_VINEGAR);
    *s = apply_factors(z, key->s_inverse);
    return 1;
}

int gemss_invert(struct vector *s, const struct gemss_secret *key, const struct vector *target,
                 const struct byte_source *random)
{
    int found = 0;

    for (int attempt = 0; attempt < MAX_ATTEMPTS && found == 0; attempt++)
        found = gemss_attempt(s, key, target, gemss_draw_choice(random), random);
    return found == 1 ? 0 : -1;
}
