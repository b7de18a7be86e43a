// The arithmetic of a transformer encoder. kernel.go describes the number format.
#include <stdint.h>
#include <string.h>

enum {
	TILE = 6,   // rows of the input that are multiplied at once
	PANEL = 16, // columns of the output that are made at once
	GROUP = 64, // input values that share a scale
	STEPS = GROUP / 4,
	MAX_NORM = 178,
};

// A block is one group of one panel.
typedef struct {
	// Minus the sum of each half of each column, to undo the offset of unsigned inputs.
	int16_t offsets[PANEL][2];
	int8_t weights[STEPS][PANEL][4];
} block;

// A strip is one group of one tile. Its values have 128 added, as x86 wants one side unsigned.
typedef struct {
	uint8_t values[TILE][GROUP];
	float scales[8];
} strip;

// A product writes the sums of one tile and one panel.
typedef void product(const strip *s, const block *b, int groups, float sums[TILE][PANEL]);

// The routines of floats.h, as compiled for one instruction set.
typedef struct {
	void (*quantize)(const float *x, int rows, int width, strip *out);
	void (*multiply)(product *tile, const strip *in, int rows, int groups, const block *weights,
	                 const float *scales, const float *bias, int columns, float *out, int add);
	void (*normalize)(const float *x, int rows, int width, const float *gain, const float *bias, float epsilon, float *out);
	void (*activate)(const float *x, int rows, int width, int gated, int silu, float *out);
	void (*rotate)(float *qkv, int rows, int width, int head, const float *angles);
	void (*attend)(const float *qkv, int rows, int queries, int width, int head, int window, float *scratch, float *out);
	void (*similarities)(const int16_t *query, int width, const int8_t *vectors, int stride, int count, int32_t *out);
} routines;

enum { PORTABLE, AVX2, AVX_VNNI, AVX512_VNNI, NEON, NEON_DOT, LEVELS };

extern const routines portable_routines, avx2_routines;
product portable_product, avx2_product, avx_vnni_product, avx512_vnni_product, neon_product, neon_dot_product;

// Older compilers lack these instructions.
#if defined(__x86_64__) && __has_include(<avxvnniintrin.h>)
#define HAS_VNNI 1
#endif
#if defined(__aarch64__) && (defined(__ARM_FEATURE_DOTPROD) || __clang_major__ >= 16 || __GNUC__ >= 10)
#define HAS_NEON_DOT 1
#endif

int kernel_built(int level);
void kernel_linear(int level, const float *x, int rows, int width, void *scratch, const void *weights,
                   const float *scales, const float *bias, int columns, float *out, int add);
void kernel_normalize(int level, const float *x, int rows, int width, const float *gain, const float *bias, float epsilon, float *out);
void kernel_activate(int level, const float *x, int rows, int width, int gated, int silu, float *out);
void kernel_rotate(int level, float *qkv, int rows, int width, int head, const float *angles);
void kernel_attend(int level, const float *qkv, int rows, int queries, int width, int head, int window, float *scratch, float *out);
void kernel_similarities(int level, const int16_t *query, int width, const int8_t *vectors, int stride, int count, int32_t *out);
