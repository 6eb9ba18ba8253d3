/* NTL's columns of Tables 10 and 12 to 14. A probe's name ends in n, or in n and D. */
#include <NTL/GF2EXFactoring.h>

#include <map>
#include <vector>

extern "C" {
#include "experiment.h"
#include "probe.h"
}

namespace
{

const int buffer = 64, kept_odd_degree = 65;

NTL::vec_GF2E x, y, z;
NTL::GF2EX f, g, h;

void enter_field(int n)
{
    const std::map<int, std::vector<int>> taps = {
        {62, {29}},  {126, {21}}, {174, {13}}, {185, {24}},         {191, {9}},
        {252, {15}}, {265, {42}}, {313, {79}}, {314, {15}},         {354, {99}},
        {375, {16}}, {441, {7}},  {511, {10}}, {448, {64, 39, 33}}, {574, {13}},
    };
    NTL::GF2X modulus(NTL::INIT_MONO, n);

    SetCoeff(modulus, 0);
    for (int tap : taps.at(n))
        SetCoeff(modulus, tap);
    NTL::GF2E::init(modulus);

    /* NTL fixes the size of a vector's elements when it allocates them. */
    for (NTL::vec_GF2E *elements : {&x, &y, &z, &f.rep, &g.rep, &h.rep})
        elements->kill();
}

template <int n> void draw_elements()
{
    enter_field(n);
    random(x, buffer);
    random(y, buffer);
    random(z, buffer);
}

template <int n, int degree> void draw_sparse()
{
    enter_field(n);
    f = NTL::GF2EX(NTL::INIT_MONO, degree);
    for (int e = 0; e < degree; e++)
        if (__builtin_popcount(e) <= 2 && (degree % 2 == 1 || e % 2 == 0 || e <= kept_odd_degree))
            SetCoeff(f, e, NTL::random_GF2E());
}

template <int n, int degree> void draw_dense()
{
    enter_field(n);
    random(f, degree + 1);
    random(g, degree);
}

void squares()
{
    for (int i = 0; i < buffer; i++)
        sqr(z[i], x[i]);
}

void products()
{
    for (int i = 0; i < buffer; i++)
        mul(z[i], x[i], y[i]);
}

void inverses()
{
    for (int i = 0; i < buffer; i++)
        inv(z[i], x[i]);
}

void frobenius()
{
    PlainFrobeniusMap(g, NTL::GF2EXModulus(f));
}

void gcd()
{
    GCD(h, f, g);
}

void roots()
{
    frobenius();
    g += NTL::GF2EX(NTL::INIT_MONO, 1);
    gcd();
    FindRoots(z, h);
}

uint64_t lacks_pclmul()
{
#ifdef NTL_HAVE_PCLMUL
    return 0;
#else
    return 1;
#endif
}

} // namespace

/* clang-format off */
#define FIELD(n) \
    {"square-" #n, draw_elements<n>, squares, nullptr, buffer, 0}, \
    {"mul-" #n, draw_elements<n>, products, nullptr, buffer, 0}, \
    {"inverse-" #n, draw_elements<n>, inverses, nullptr, buffer, 0}
#define MAP(n, d)    {"frobenius-" #n "-" #d, draw_sparse<n, d>, frobenius, nullptr, 1, 0}
#define EUCLID(n, d) {"gcd-" #n "-" #d, draw_dense<n, d>, gcd, nullptr, 1, 0}
#define ROOTS(n, d)  {"roots-" #n "-" #d, draw_sparse<n, d>, roots, nullptr, 1, 1}
#define MAPS_AND_GCDS(n) \
    MAP(n, 33), MAP(n, 129), MAP(n, 130), MAP(n, 513), MAP(n, 514), EUCLID(n, 33), \
    EUCLID(n, 129), EUCLID(n, 513), EUCLID(n, 4097), EUCLID(n, 8193), EUCLID(n, 16385)

const struct probe probes[] = {
    FIELD(62), FIELD(126), FIELD(191), FIELD(252), FIELD(314), FIELD(375), FIELD(441), FIELD(511),
    FIELD(574), MAPS_AND_GCDS(185), MAPS_AND_GCDS(354),
    ROOTS(174, 513), ROOTS(174, 514), ROOTS(185, 33), ROOTS(265, 513), ROOTS(265, 514),
    ROOTS(313, 129), ROOTS(313, 130), ROOTS(354, 513), ROOTS(354, 514), ROOTS(448, 513),
    ROOTS(448, 514),
    {"lacks-pclmul", nullptr, nullptr, lacks_pclmul, 1, 0},
    {},
};
/* clang-format on */

void experiment_check(void)
{
    draw_elements<62>();
    draw_elements<191>();
    inverses();
    expect(IsOne(x[0] * z[0]) != 0, "x times its inverse is 1");

    draw_sparse<185, 33>();
    const NTL::GF2E planted = NTL::random_GF2E();
    int found = 0;
    f -= eval(f, planted);
    roots();
    for (const NTL::GF2E &root : z)
        found += root == planted ? 1 : 0;
    expect(found == 1, "the planted root is found");
}
