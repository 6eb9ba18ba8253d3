#include "gui_public.h"

#include "quadratic.h"

#define TRIANGLE_OFFSET (GUI_ENTRY_BYTES * HFE_VARIABLES)
#define CONSTANT_OFFSET (GUI_ENTRY_BYTES * (HFE_MONOMIALS - 1))

_Static_assert(GUI_ENTRY_BYTES >= sizeof(chunk) / 2, "a load ends within the next entry");

int gui_write_public(uint8_t *pk, const struct hfe_central *f, const struct matrix *s,
                     const struct matrix *t, struct vector constant)
{
    struct composition *p = composition_new(f, s, t);
    uint8_t *next = pk + TRIANGLE_OFFSET;

    if (p == NULL)
        return -1;

    /* The products with the variable that is 1 belong to the linear terms. */
    struct matrix with_one = *composition_row(p, HFE_VARIABLES, 0, HFE_VARIABLES + 1);
    for (int i = 0; i < HFE_VARIABLES; i++) {
        const struct matrix *row = composition_row(p, i, 0, i + 1);
        struct vector linear = vector_add(matrix_row(row, i), matrix_row(&with_one, i));

        bits_store(pk + GUI_ENTRY_BYTES * i, linear.word, HFE_EQUATIONS);
        NO_UNROLL
        for (int j = 0; j < i; j++, next += GUI_ENTRY_BYTES)
            matrix_store_row(next, row, j, GUI_ENTRY_BYTES);
    }
    constant = vector_add(constant, matrix_row(&with_one, HFE_VARIABLES));
    bits_store(pk + CONSTANT_OFFSET, constant.word, HFE_EQUATIONS);
    pk[GUI_PUBLIC_BYTES - 1] = GUI_LAST_BYTE;
    ct_wipe(&with_one, sizeof with_one);
    composition_free(p);
    return 0;
}

struct vector gui_evaluate(const uint8_t *pk, const struct vector *x, int backwards)
{
    struct entry_sum sum = {0};
    struct ones ones;

    list_ones(&ones, x);
    for (int c = 0; c < ones.count; c++)
        add_entry(&sum, pk + GUI_ENTRY_BYTES * (size_t)ones.index[c], GUI_ENTRY_BYTES);
    add_triangle(&sum, pk + TRIANGLE_OFFSET, GUI_ENTRY_BYTES, LOWER_TRIANGLE, &ones, backwards);
    return vector_add(entry_sum_value(&sum, GUI_ENTRY_BYTES, HFE_EQUATIONS),
                      vector_load(pk + CONSTANT_OFFSET, HFE_EQUATIONS));
}
