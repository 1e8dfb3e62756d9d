/* The field gives the same bits everywhere only if each operation is rounded by itself, as IEEE 754 says. A build that
 * might do otherwise stops here. cmake/compiler.cmake has each compiler's flags. */
#ifndef DFX_CORE_FLOATS_H
#define DFX_CORE_FLOATS_H

#include <float.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||  \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "depthfx cannot be built with fast maths. Add -fno-fast-math, or /fp:precise."
#endif

/* 16 widens only half floats. */
#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "depthfx cannot be built with x87 arithmetic. Add -msse2 -mfpmath=sse, or /arch:SSE2."
#endif

_Static_assert(sizeof 1.0 == sizeof(double), "depthfx cannot be built with -fsingle-precision-constant.");

/* No compiler says whether it fuses multiplies with adds, and Clang's -ffp-contract=fast overrules the pragma. So the
 * build must vouch for it, unless the processor has no such instruction. */
#if !defined(DFX_NO_FUSED_MULTIPLY_ADD) && !defined(__wasm__) &&                                                       \
    !((defined(__x86_64__) || defined(_M_X64)) && !defined(__AVX__))
#error "Build depthfx with -ffp-contract=off (MSVC: /FI core/floats.h), and then define DFX_NO_FUSED_MULTIPLY_ADD."
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#endif

#endif
