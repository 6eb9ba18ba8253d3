/* The public key of Gui: writing it, and evaluating it in place.
 *
 * It has an entry of GUI_ENTRY_BYTES for each x_i, then for each x_i x_j with j < i, j running
 * fastest, and then for the constant. Bit e of an entry is the coefficient in equation e. */
#ifndef GUI_PUBLIC_H
#define GUI_PUBLIC_H

#include "compose.h"
#include "gui_params.h"

#define gui_write_public CRYPTO_NAMESPACE(gui_write_public)
#define gui_evaluate     CRYPTO_NAMESPACE(gui_evaluate)

/* The key of F(x S) T + constant, where S is affine as in compose.h. Returns 0, or -1 if there is
 * no memory. */
int gui_write_public(uint8_t *pk, const struct hfe_central *f, const struct matrix *s,
                     const struct matrix *t, struct vector constant);

/* P(x), in variable time. `backwards` changes only the use of the cache. */
struct vector gui_evaluate(const uint8_t *pk, const struct vector *x, int backwards);

#endif
