// The portable routines, and the choice among all of them.
#include "kernel.h"

#define ROUTINES portable_routines
#include "floats.h"

void portable_product(const strip *s, const block *b, int groups, float sums[TILE][PANEL]) {
	memset(sums, 0, TILE * PANEL * sizeof(float));
	for (; groups > 0; groups--, s++, b++) {
		int16_t columns[PANEL][GROUP], values[GROUP];
		for (int c = 0; c < PANEL; c++) {
			for (int i = 0; i < GROUP; i++) columns[c][i] = b->weights[i / 4][c][i % 4];
		}
		for (int r = 0; r < TILE; r++) {
			for (int i = 0; i < GROUP; i++) values[i] = s->values[r][i] - 128;
			for (int c = 0; c < PANEL; c++) {
				int32_t sum = 0;
				for (int i = 0; i < GROUP; i++) sum += values[i] * columns[c][i];
				sums[r][c] += sum * s->scales[r];
			}
		}
	}
}

static const struct {
	const routines *routines;
	product *product;
} levels[LEVELS] = {
	[PORTABLE] = {&portable_routines, portable_product},
#ifdef __x86_64__
	[AVX2] = {&avx2_routines, avx2_product},
#endif
#ifdef HAS_VNNI
	[AVX_VNNI] = {&avx2_routines, avx_vnni_product},
	[AVX512_VNNI] = {&avx2_routines, avx512_vnni_product},
#endif
#ifdef __aarch64__
	[NEON] = {&portable_routines, neon_product},
#endif
#ifdef HAS_NEON_DOT
	[NEON_DOT] = {&portable_routines, neon_dot_product},
#endif
};

int kernel_built(int level) { return levels[level].product != 0; }

void kernel_linear(int level, const float *x, int rows, int width, void *scratch, const void *weights,
                   const float *scales, const float *bias, int columns, float *out, int add) {
	levels[level].routines->quantize(x, rows, width, scratch);
	levels[level].routines->multiply(levels[level].product, scratch, rows, width / GROUP, weights, scales, bias, columns, out, add);
}

void kernel_normalize(int level, const float *x, int rows, int width, const float *gain, const float *bias, float epsilon, float *out) {
	levels[level].routines->normalize(x, rows, width, gain, bias, epsilon, out);
}

void kernel_activate(int level, const float *x, int rows, int width, int gated, int silu, float *out) {
	levels[level].routines->activate(x, rows, width, gated, silu, out);
}

void kernel_rotate(int level, float *qkv, int rows, int width, int head, const float *angles) {
	levels[level].routines->rotate(qkv, rows, width, head, angles);
}

void kernel_attend(int level, const float *qkv, int rows, int queries, int width, int head, int window, float *scratch, float *out) {
	levels[level].routines->attend(qkv, rows, queries, width, head, window, scratch, out);
}

void kernel_similarities(int level, const int16_t *query, int width, const int8_t *vectors, int stride, int count, int32_t *out) {
	levels[level].routines->similarities(query, width, vectors, stride, count, out);
}
