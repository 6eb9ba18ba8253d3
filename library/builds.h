/* A build is one set, compiled for one list of instruction sets. */
#ifndef BUILDS_H
#define BUILDS_H

#include "interface.h"

/* describe.c makes one. */
struct build {
    struct sigcycles_scheme scheme;
    unsigned long needs; /* bits of sigcycles_cpu_features */

    /* For the test of known answers, which reaches a stateful scheme's adapter too. */
    int deterministic;
    int (*keypair)(unsigned char *pk, unsigned char *sk, const struct sigcycles_random *random);
    int (*sign)(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk,
                const struct sigcycles_random *random);
};

/* Each set has a generated file with one. Both lists end with NULL. */
struct set {
    const char *const *names;          /* ours first */
    const struct build *const *builds; /* widest first */
};

/* Generated, and ends with NULL. */
extern const struct set *const sigcycles_sets[];

int sigcycles_runs_here(const struct build *build);

/* The first build that this CPU runs, of that variant unless it is NULL. */
const struct sigcycles_scheme *sigcycles_choose(const struct set *set, const char *variant);

#endif
