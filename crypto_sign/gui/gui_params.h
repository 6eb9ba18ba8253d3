/* The parameters of Gui. Beside those of hfe_params.h, a set defines these in set.h:
 *
 *   GUI_HASH_BYTES     32, 48 or 64, for SHA-256, SHA-384 or SHA-512
 *   HFE_SALT_BYTES     0 or 16
 *   GUI_SHARED_CHOICE  1 if all rounds use the same removed and vinegar bits, as in SUPERCOP
 *   GUI_TOWER_Z, _T    where keys are in the tower basis: see gui_basis.h */
#ifndef GUI_PARAMS_H
#define GUI_PARAMS_H

#include "hfe_params.h"

#define GUI_ENTRY_BYTES  BYTES_FOR(HFE_EQUATIONS)
#define GUI_VECTOR_BYTES BYTES_FOR(HFE_VARIABLES)

/* Both keys end in this byte, the length of the salt in the first Gui. Nothing reads it. */
#define GUI_LAST_BYTE    0x10
#define GUI_PUBLIC_BYTES (GUI_ENTRY_BYTES * HFE_MONOMIALS + 1)

/* Those of X^(2^a) for a > 0, the cross terms, and those with vinegar variables. */
#define GUI_COEFFICIENTS                                                                           \
    (TRIANGLE(HFE_LOG_D) + 1 + (HFE_LOG_D + 1) * HFE_VINEGAR + TRIANGLE(HFE_VINEGAR))

/* The secret key: 1 / A, a, 1 / B, b, the coefficients of F, and the last byte. */
#define GUI_A_CONSTANT   (GUI_VECTOR_BYTES * HFE_VARIABLES)
#define GUI_B_MATRIX     (GUI_A_CONSTANT + GUI_VECTOR_BYTES)
#define GUI_B_CONSTANT   (GUI_B_MATRIX + GF_BYTES * HFE_N)
#define GUI_CENTRAL      (GUI_B_CONSTANT + GF_BYTES)
#define GUI_SECRET_BYTES (GUI_CENTRAL + GF_BYTES * GUI_COEFFICIENTS + 1)

#endif
