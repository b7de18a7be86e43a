#ifndef POOL_H
#define POOL_H
#include <stdio.h>

/* How many wait. */
#define MAX_IDLE 4 /* at most */
#define RETRY(call) \
  do { /* again */ \
    call; \
  } while (0)

typedef struct {
  int size;
  void (*close)(int);
} pool_t;

typedef struct conn {
  struct conn *next;
} conn_t;

struct address { int port; };
enum state { IDLE, BUSY };
typedef int (*dial_fn)(const char *address);
typedef unsigned long count_t;

static const struct command commands[] = {
  {"dial", dial},
  {"close", NULL},
};
int low, *high;
extern int elsewhere;
static void (*on_close)(int) = NULL;

POOL_API int WINAPI dial(const char *address) NONNULL(1);
POOL_DEPRECATED("use dial") BOOL connect_to(HANDLE h);

/*
 * Doubles the wait.
 */
static char **
redial(pool_t *pool, int delay UNUSED)
{
  int tries = '}';
#ifdef FAST
  if (delay) {
#else
  if (tries) {
#endif
    FOR_EACH(c, pool) { puts("}"); }
  }
}

#if defined(_WIN32) && \
    !defined(CYGWIN) /* native */
void wait_ms(int ms) {}
#elif defined(SLOW)
void wait_ms(int ms) {}
#else
void wait_ms(int ms) {}
#endif

#ifdef WIDE
int open_pool(wchar_t *name) {
#else
int open_pool(char *name) {
#endif
  return 0;
}

#if 0
this isn't code {
#endif

STACK_OF(conn) *all_conns(void) { return 0; }
int CRC32(int seed) { return seed; };

typedef list_of(conn_t) conn_list;
static pool_atomic int count = MAX(1, 2), peak UNUSED;
POOL_API void (*pool_log)(const char *format, ...) POOL_ATTR PRINTF(1, 2);
POOL_API int (pool_size) (pool_t *pool) { return 0; }
static count_t __inline pool_count(void) { return 0; }
static ALLOC_FUNC(pool_alloc) { return 0; }

int old_style(a, b)
  int a;
  char *b;
{
  return a;
}

#endif
