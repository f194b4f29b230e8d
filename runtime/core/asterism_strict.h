/* Makes float arithmetic give the same bits under any flags that the embedder may use, or refuses those flags.
 *
 * Generated code includes this first, since gcc inlines a function only into one with the same options, and ends with
 * AST_STRICT_END, so that a file which includes a game's source keeps its own options. Hence no guard around it all.
 * It also quiets warnings about what a game's author may rightly write, such as `x != x`. */
#include <float.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||                               \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__) ||                   \
    defined(_M_FP_FAST)
#error "Asterism: fast or unsafe math would change the game's results. Compile this file without those flags."
#endif
#if defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD == -1)
#error "Asterism: floats are computed with excess precision here. On x86, compile with -msse2 -mfpmath=sse."
#endif
#if defined(__cplusplus)
static_assert(sizeof(0.1) == sizeof(double), "Asterism: -fsingle-precision-constant would change the game's results.");
#elif defined(__GNUC__) && !defined(__TINYC__)
_Static_assert(sizeof(0.1) == sizeof(double), "Asterism: -fsingle-precision-constant would change the game's results.");
#endif

#undef AST_STRICT_END
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wtautological-compare"
#pragma clang diagnostic ignored "-Wself-assign"
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wbitwise-instead-of-logical"
#define AST_STRICT_END _Pragma("clang diagnostic pop") _Pragma("STDC FP_CONTRACT DEFAULT")
#elif defined(__GNUC__) && !defined(__TINYC__)
#pragma GCC push_options
#pragma GCC optimize("fp-contract=off", "no-trapping-math", "no-math-errno")
/* Packing neighbouring scalars into one vector only lengthens the chain from one tick to the next. */
#pragma GCC optimize("tree-loop-vectorize", "vect-cost-model=dynamic", "no-tree-slp-vectorize")
#if defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__)
/* gcc's vectoriser fuses some multiply-adds even with contraction off. */
#pragma GCC target("no-fma,no-fma4,no-avx512f")
#endif
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wtautological-compare"
#pragma GCC diagnostic ignored "-Wbool-compare"
#pragma GCC diagnostic ignored "-Wbool-operation"
/* gcc cannot see that a row is always within its table, and warns of paths where it would not be. */
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#pragma GCC diagnostic ignored "-Wrestrict"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#define AST_STRICT_END _Pragma("GCC diagnostic pop") _Pragma("GCC pop_options")
#else
#define AST_STRICT_END
#endif
