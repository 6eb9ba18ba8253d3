/* Our side of Table 22. The system f is never written out: "forms" prepares F at the rows of S,
 * and "rows" makes each coefficient of the public system from them and applies T to it at once. */
#include "compose.h"
#include "probe.h"
#include "random_hfe.h"

static struct hfe_central f;
static struct matrix s, t;
static struct composition *composition;

static struct vector random_vector(int bits)
{
    uint8_t bytes[BYTES_FOR(HFE_VARIABLES)];

    fill_random(bytes, sizeof bytes);
    return vector_load(bytes, bits);
}

static void prepare_forms(void)
{
    if (composition)
        composition_free(composition);
    composition = NULL;
    random_terms(&f.plain);
    for (int k = 0; k < (HFE_LOG_D + 1) * HFE_VINEGAR; k++)
        f.beta[k / HFE_VINEGAR][k % HFE_VINEGAR] = random_gf();
    for (int k = 0; k < TRIANGLE(HFE_VINEGAR); k++)
        f.gamma[k] = random_gf();
    for (int i = 0; i < HFE_VARIABLES; i++)
        matrix_set_row(&s, i, random_vector(HFE_VARIABLES));
    for (int i = 0; i < HFE_N; i++)
        matrix_set_row(&t, i, random_vector(HFE_N));
}

static void forms(void)
{
    composition = composition_new(&f, &s, &t);
    expect(composition != NULL, "there is enough memory");
}

static void prepare_rows(void)
{
    prepare_forms();
    forms();
}

static void rows(void)
{
    for (int i = 0; i <= HFE_VARIABLES; i++)
        touch(composition_row(composition, i, i, HFE_VARIABLES + (i == HFE_VARIABLES)));
}

const struct probe probes[] = {
    {.name = "forms", .prepare = prepare_forms, .run = forms},
    {.name = "rows", .prepare = prepare_rows, .run = rows},
    {0},
};

/* F(x S) T. */
static struct vector secret_map(struct vector x)
{
    const struct vector y = matrix_apply(x, &s);
    struct hfe_terms fixed;

    hfe_fix_vinegar(&fixed, &f, bits_get(y.word, HFE_N, HFE_VINEGAR));
    return matrix_apply(vector_prefix(value_at(&fixed, gf_from_vector(y)).word, HFE_N), &t);
}

void experiment_check(void)
{
    const struct vector x = random_vector(HFE_VARIABLES);

    prepare_rows();

    const int last = HFE_VARIABLES;
    struct vector sum = matrix_row(composition_row(composition, last, last, last + 1), last);
    for (int i = 0; i < HFE_VARIABLES; i++) {
        const struct matrix *row = composition_row(composition, i, i, HFE_VARIABLES);

        for (int j = i; j < HFE_VARIABLES; j++)
            if (bits_get(x.word, i, 1) & bits_get(x.word, j, 1))
                sum = vector_add(sum, matrix_row(row, j));
    }
    sum = vector_prefix(vector_add(sum, secret_map(x)).word, HFE_EQUATIONS);
    for (int w = 0; w < VECTOR_WORDS; w++)
        expect(sum.word[w] == 0, "the public system agrees with the secret map");
}
