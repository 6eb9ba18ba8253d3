/* Gui's keys write K as a tower, and the engine computes in GF(2)[x] / f. The tower is
 *
 *   w^2 = w + 1,  y^2 = y + w,  z^2 = z + w y,  K = GF(256)[t] / g(t),
 *
 * and bit i of byte j of an element stands for t^j times the i-th of 1, w, y, wy, z, wz, yz, wyz.
 * GUI_TOWER_Z and GUI_TOWER_T are the bytes of z and t in the engine's basis. A set without them
 * uses the engine's basis throughout. */
#ifndef GUI_BASIS_H
#define GUI_BASIS_H

#include "matrix.h"

#define gui_basis CRYPTO_NAMESPACE(gui_basis)

/* The matrix that takes an element to the engine's basis, and keeps any vinegar bits behind it. */
void gui_basis(struct matrix *to_engine);

#endif
