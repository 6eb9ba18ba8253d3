/* Sign each argument with the next leaf of a key file, which is made if it is not there:
 *
 *     sign_stateful SET KEYFILE MESSAGE...
 */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <sigcycles.h>

static int show_progress(void *context, uint32_t done, uint32_t total)
{
    (void)context;
    fprintf(stderr, "\r%u of %u leaves%s", (unsigned)done, (unsigned)total,
            done == total ? "\n" : "");
    return 0;
}

/* One write reserves a leaf for every message. */
static int sign_all(const struct sigcycles_scheme *scheme, const struct sigcycles_storage *file,
                    char **messages, uint32_t count, uint8_t *signature)
{
    struct sigcycles_run *run;
    int status = scheme->stateful->reserve(&run, file, count);

    for (uint32_t i = 0; i < count && status == SIGCYCLES_OK; i++) {
        status = scheme->stateful->run_sign(run, signature, (const uint8_t *)messages[i],
                                            strlen(messages[i]));
        for (size_t j = 0; j < scheme->signature_bytes && status == SIGCYCLES_OK; j++)
            printf("%02x%s", signature[j], j + 1 == scheme->signature_bytes ? "\n" : "");
    }
    scheme->stateful->run_end(run);
    return status;
}

int main(int argc, char **argv)
{
    const struct sigcycles_scheme *scheme = argc > 3 ? sigcycles_find(argv[1]) : NULL;

    if (!scheme || !scheme->stateful) {
        fputs("usage: sign_stateful SET KEYFILE MESSAGE..., with a stateful set\n", stderr);
        return 1;
    }

    const struct sigcycles_storage file = {.path = argv[2]};
    const struct sigcycles_generation how = {.threads = 4, .progress = show_progress};
    uint8_t *pk = malloc(scheme->public_key_bytes), *signature = malloc(scheme->signature_bytes);
    int status = pk && signature ? SIGCYCLES_OK : SIGCYCLES_NO_MEMORY;
    char mismatch[SIGCYCLES_MISMATCH_BYTES];

    if (status == SIGCYCLES_OK && access(file.path, F_OK) != 0)
        status = scheme->stateful->generate(&file, pk, &how);
    if (status == SIGCYCLES_OK)
        status = sign_all(scheme, &file, argv + 3, (uint32_t)argc - 3, signature);
    if (status == SIGCYCLES_OTHER_SET)
        scheme->stateful->explain_mismatch(mismatch, &file);
    if (status != SIGCYCLES_OK)
        fprintf(stderr, "%s: %s\n", file.path,
                status == SIGCYCLES_OTHER_SET ? mismatch : sigcycles_explain(status));
    free(pk);
    free(signature);
    return status != SIGCYCLES_OK;
}
