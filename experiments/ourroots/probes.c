/* Our side of Tables 12 to 14. What a signature derives once from the field is not timed. */
#include "probe.h"
#include "random_hfe.h"
#include "split.h"

static struct frobenius tables;
static struct hfe_terms f;
static struct poly a, b;
static struct gf roots[HFE_MAX_ROOTS];
static int root_count;

static void draw(uint8_t *out, size_t count, void *state)
{
    (void)state;
    fill_random(out, count);
}

static void prepare_roots(void)
{
    frobenius_prepare(&tables);
    random_terms(&f);
}

static void prepare_frobenius(void)
{
    prepare_roots();
    f.term[LINEAR_TERM(HFE_LOG_D)] = (struct gf){{0}};
    memset(&a, 0, sizeof a);
}

static void prepare_gcd(void)
{
    for (int i = 0; i <= HFE_D; i++) {
        poly_set(&a, i, random_gf());
        poly_set(&b, i, i < HFE_D ? random_gf() : (struct gf){{0}});
    }
    poly_trim(&a, HFE_D);
    poly_trim(&b, HFE_D);
}

static void frobenius(void)
{
    frobenius_test(&a, &f, &tables);
}

static void gcd(void)
{
    touch(poly_gcd(&a, &b));
}

static void find_roots(void)
{
    const struct byte_source random = {draw, NULL};
    struct root_product product;

    root_count = hfe_root_product(&product, &f, HFE_MAX_ROOTS, &tables);
    if (root_count > 0)
        expect(hfe_split(roots, &product, root_count, &random) == 0, "the roots can be parted");
}

const struct probe probes[] = {
    {.name = "frobenius", .prepare = prepare_frobenius, .run = frobenius},
    {.name = "gcd", .prepare = prepare_gcd, .run = gcd},
    {.name = "roots", .prepare = prepare_roots, .run = find_roots, .by_mean = 1},
    {0},
};

/* Root finding goes through the other two. */
void experiment_check(void)
{
    const struct gf planted = random_gf();
    int found = 0;

    prepare_roots();
    f.term[0] = gf_add(f.term[0], value_at(&f, planted));
    find_roots();
    for (int i = 0; i < root_count; i++) {
        expect(gf_zero_mask(value_at(&f, roots[i])) != 0, "what is found is a root");
        found += gf_zero_mask(gf_add(roots[i], planted)) != 0;
    }
    expect(found == 1, "the planted root is found");
}
