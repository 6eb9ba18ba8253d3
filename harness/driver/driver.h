/* What the driver's modes share. */
#ifndef DRIVER_H
#define DRIVER_H

#include <stdio.h>

#include "subject.h"

/* Where answers go. Standard output itself is closed off, as the subject might print to it. */
extern FILE *answers;

/* Print the cause on standard error and exit with 111, like SUPERCOP's tests. */
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Zeroed memory on a 64-byte boundary, which lives until the process ends. */
unsigned char *allocate(size_t bytes);

/* Run the small or big checksum with its behavioural checks, and answer with one JSON line. */
void check(struct subject *subject, int big);

/* Answer requests for samples until standard input ends. */
void measure(struct subject *subject, int key_count, int core);

#endif
