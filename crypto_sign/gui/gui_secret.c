#include "gui_secret.h"

#include <stdlib.h>

#include "crypto_declassify.h"
#include "gui_basis.h"
#include "gui_public.h"
#include "randombytes.h"
#include "roots.h"

#define MAX_MATRICES 512 /* all are singular with probability 2^-251 */

struct reader {
    const uint8_t *bytes;
    const struct matrix *to_engine;
    const struct gf *scale; /* may be NULL */
};

static struct gf next_element(struct reader *from)
{
    struct gf x = gf_from_vector(matrix_apply(vector_load(from->bytes, HFE_N), from->to_engine));

    from->bytes += GF_BYTES;
    return from->scale != NULL ? gf_mul(x, *from->scale) : x;
}

/* F has no constant term and no term in X alone. */
static void load_central(struct hfe_central *f, struct reader from)
{
    f->plain.term[0] = f->plain.term[LINEAR_TERM(0)] = (struct gf){{0}};
    for (int a = 1; a <= HFE_LOG_D; a++)
        f->plain.term[LINEAR_TERM(a)] = next_element(&from);
    for (int a = 1; a <= HFE_LOG_D; a++)
        for (int b = 0; b < a && QUADRATIC_TERM(a, b) <= LEADING_TERM; b++)
            f->plain.term[QUADRATIC_TERM(a, b)] = next_element(&from);
    for (int a = 0; a <= HFE_LOG_D; a++)
        for (int k = 0; k < HFE_VINEGAR; k++)
            f->beta[a][k] = next_element(&from);
    for (int l = 0; l < HFE_VINEGAR; l++)
        for (int k = 0; k <= l; k++)
            f->gamma[GAMMA_INDEX(k, l)] = next_element(&from);
}

void gui_expand(struct gui_secret *key, const uint8_t *sk)
{
    struct reader leading = {sk + GUI_CENTRAL + GF_BYTES * TRIANGLE(HFE_LOG_D), &key->to_engine, 0};

    gui_basis(&key->to_engine);
    matrix_invert(&key->from_engine, &key->to_engine, HFE_VARIABLES);
    matrix_load(&key->a_inverse, sk, HFE_VARIABLES, GUI_VECTOR_BYTES);
    matrix_load(&key->b_inverse, sk + GUI_B_MATRIX, HFE_N, GF_BYTES);
    key->a = vector_load(sk + GUI_A_CONSTANT, HFE_VARIABLES);
    key->b = vector_load(sk + GUI_B_CONSTANT, HFE_N);
    key->scale = gf_inverse(next_element(&leading));
    load_central(&key->f, (struct reader){sk + GUI_CENTRAL, &key->to_engine, &key->scale});
    key->f.plain.term[LEADING_TERM] = (struct gf){{1}}; /* even if a damaged key has 0 there */
    frobenius_prepare(&key->tables);
}

int gui_attempt(struct vector *s, const struct gui_secret *key, const struct vector *target,
                struct gui_choice choice)
{
    struct vector y = vector_add(*target, key->b);
    struct hfe_terms f;
    struct root_product product;

    bits_add(y.word, HFE_EQUATIONS, &choice.minus, 0, HFE_MINUS);
    y = matrix_apply(matrix_apply(y, &key->b_inverse), &key->to_engine);
    hfe_fix_vinegar(&f, &key->f, choice.vinegar);
    f.term[0] = gf_add(f.term[0], gf_mul(gf_from_vector(y), key->scale));
    if (hfe_root_product(&product, &f, 1, &key->tables) != 1)
        return 0;

    struct vector z = vector_prefix(gf_add(product.coefficient[0], product.shift).word, HFE_N);
    bits_add(z.word, HFE_N, &choice.vinegar, 0, HFE_VINEGAR);
    *s = matrix_apply(vector_add(matrix_apply(z, &key->from_engine), key->a), &key->a_inverse);
    return 1;
}

struct workspace {
    struct hfe_central f;
    struct matrix a, b, basis, spare;
};

/* Draw matrices until one is invertible, then the map's constant. `stored` gets the inverse and
 * the constant. */
static int draw_map(struct matrix *m, uint8_t *stored, int size, struct matrix *spare)
{
    const size_t row_bytes = BYTES_FOR(size);

    for (int draws = 0; draws < MAX_MATRICES; draws++) {
        randombytes(stored, size * row_bytes);
        matrix_load(m, stored, size, row_bytes);

        uint64_t invertible = matrix_is_invertible(m, size);
        /* A rejected matrix is not used, and tells nothing of the one that is. */
        crypto_declassify(&invertible, sizeof invertible);
        if (invertible) {
            matrix_invert(spare, m, size);
            matrix_store(stored, spare, size, row_bytes);
            randombytes(stored + size * row_bytes, row_bytes);
            return 0;
        }
    }
    return -1;
}

/* The change of basis is folded into both maps, so the engine never meets the tower. */
static int generate(uint8_t *pk, uint8_t *sk, struct workspace *w)
{
    if (draw_map(&w->a, sk, HFE_VARIABLES, &w->spare) != 0 ||
        draw_map(&w->b, sk + GUI_B_MATRIX, HFE_N, &w->spare) != 0)
        return -1;
    randombytes(sk + GUI_CENTRAL, GF_BYTES * GUI_COEFFICIENTS);
    sk[GUI_SECRET_BYTES - 1] = GUI_LAST_BYTE;

    gui_basis(&w->basis);
    load_central(&w->f, (struct reader){sk + GUI_CENTRAL, &w->basis, NULL});
    matrix_multiply(&w->a, &w->basis);
    matrix_set_row(&w->a, HFE_VARIABLES,
                   matrix_apply(vector_load(sk + GUI_A_CONSTANT, HFE_VARIABLES), &w->basis));
    matrix_invert(&w->basis, &w->basis, HFE_VARIABLES);
    matrix_multiply(&w->basis, &w->b);
    return gui_write_public(pk, &w->f, &w->a, &w->basis,
                            vector_load(sk + GUI_B_CONSTANT, HFE_EQUATIONS));
}

int gui_keypair(uint8_t *pk, uint8_t *sk)
{
    struct workspace *w = aligned_alloc(_Alignof(struct workspace), sizeof *w);

    if (w == NULL)
        return -1;

    int status = generate(pk, sk, w);
    ct_wipe(w, sizeof *w);
    free(w);
    return status;
}
