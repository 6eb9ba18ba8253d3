/* The n steps of cartier.h, by the variant's best method. */
#ifndef FROBENIUS_H
#define FROBENIUS_H

#include "cartier.h"

/* What a method derives from the field alone, once for a signature. */
struct frobenius {
    char nothing;
};

static inline void frobenius_prepare(struct frobenius *tables)
{
    tables->nothing = 0;
}

/* Replace h_0 by h_n. The degree is not updated. */
static inline void frobenius_map(struct poly *h, const struct hfe_terms *g,
                                 const struct frobenius *tables)
{
    (void)tables;
    cartier_by_words(h, g);
}

#endif
