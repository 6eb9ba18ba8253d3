/* ref/frobenius.h, with the choice between two methods. */
#ifndef FROBENIUS_H
#define FROBENIUS_H

#include "cartier_bytes.h"

#if USE_RESIDUES

struct frobenius {
    struct residue_maps maps;
};

static inline void frobenius_prepare(struct frobenius *tables)
{
    residues_prepare(&tables->maps);
}

static inline void frobenius_map(struct poly *h, const struct hfe_terms *g,
                                 const struct frobenius *tables)
{
    cartier_by_bytes(h, g, &tables->maps);
}

#else

struct frobenius {
    char nothing;
};

static inline void frobenius_prepare(struct frobenius *tables)
{
    tables->nothing = 0;
}

static inline void frobenius_map(struct poly *h, const struct hfe_terms *g,
                                 const struct frobenius *tables)
{
    (void)tables;
    cartier_by_words(h, g);
}

#endif

#endif
