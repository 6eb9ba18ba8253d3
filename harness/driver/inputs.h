/* The keys that signing and opening rotate through, and the known answers of one message length.
 *
 * They follow from fixed seeds. So one implementation can make them and store them in a file, and
 * all that should give the same bytes can load them, and are then checked against that one. */
#ifndef INPUTS_H
#define INPUTS_H

#include <stdint.h>

#include "subject.h"

#define MAX_KEYS      17
#define KNOWN_ANSWERS (2 * MAX_KEYS)

struct key {
    unsigned char *pk, *sk;
};

/* A digest, or a signed message. */
struct output {
    unsigned char *bytes;
    length_t length;
    uint64_t message; /* the number that message_bytes makes its message from */
    const struct key *key;
};

/* Memory whose pages are already mapped, so that no sample pays for that. */
unsigned char *touched(size_t bytes);

void message_bytes(unsigned char *out, size_t length, uint64_t number);

/* Start randombytes afresh, on the stream of that number. */
void seed_randombytes(uint64_t number);

/* These two load the file at `path` if there is one, and otherwise do the work and write it.
 * With a null path they only do the work. */
void provide_keys(const struct subject *subject, struct key *keys, size_t count, const char *path);

/* Answer i is for message i, under key i mod key_count. */
void provide_answers(const struct subject *subject, struct output known[KNOWN_ANSWERS],
                     size_t length, const struct key *keys, size_t key_count, const char *path);

#endif
