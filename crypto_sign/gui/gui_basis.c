#include "gui_basis.h"

#include "gf.h"

#ifdef GUI_TOWER_Z

#define ELEMENT_ROWS HFE_N

static void element_rows(struct matrix *m)
{
    static const uint8_t z_bytes[GF_BYTES] = {GUI_TOWER_Z}, t_bytes[GF_BYTES] = {GUI_TOWER_T};
    const struct gf z = gf_load(z_bytes), t = gf_load(t_bytes);
    const struct gf wy = gf_add(gf_square(z, 1), z), fourth = gf_square(wy, 2);
    const struct gf w = gf_add(wy, fourth), y = gf_add(gf_mul(gf_square(wy, 1), wy), fourth);
    struct gf row[8] = {{{1}}, w, y, wy, z, gf_mul(w, z), gf_mul(y, z), gf_mul(wy, z)};

    for (int i = 0; i < HFE_N; i++) {
        matrix_set_row(m, i, vector_prefix(row[i % 8].word, HFE_N));
        row[i % 8] = gf_mul(row[i % 8], t);
    }
}

#else

#define ELEMENT_ROWS 0

static void element_rows(struct matrix *m)
{
    (void)m;
}

#endif

void gui_basis(struct matrix *to_engine)
{
    memset(to_engine, 0, sizeof *to_engine);
    element_rows(to_engine);
    for (int i = ELEMENT_ROWS; i < HFE_VARIABLES; i++)
        to_engine->word[i / 64][i] = UINT64_C(1) << i % 64;
}
