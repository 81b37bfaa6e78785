/* What 1.1 added for programs to rely on. It compiles only while gadgetry.h agrees with it. */
#include <assert.h>
#include <gadgetry.h>

static_assert(GADGETRY_NO_ERROR == 0 && GADGETRY_BAD_INPUT == 1 && GADGETRY_BAD_USAGE == 2 &&
                  GADGETRY_ILLEGAL_MOVE == 3 && GADGETRY_OUT_OF_TIME == 4 &&
                  GADGETRY_OUT_OF_MEMORY == 5 && GADGETRY_CANCELLED == 6 &&
                  GADGETRY_INTERNAL_ERROR == 7 && GADGETRY_EXHAUSTED == 8,
              "kinds of error");
static_assert(offsetof(gadgetry_error, kind) == 0 &&
                  offsetof(gadgetry_error, message) == sizeof(char *) &&
                  offsetof(gadgetry_error, file) == 2 * sizeof(char *) &&
                  offsetof(gadgetry_error, line) == 3 * sizeof(char *) &&
                  offsetof(gadgetry_error, column) == 3 * sizeof(char *) + sizeof(size_t),
              "errors");
static_assert(GADGETRY_ID_SIZE == 33, "ids");

/* NOLINTBEGIN(readability-redundant-declaration,readability-named-parameter) */
typedef int gadgetry_sink(const void *, size_t, void *);
typedef const char *gadgetry_unpacker(const char *, const void *, size_t, gadgetry_sink *, void *,
                                      void *);
void gadgetry_job_on_compressed(gadgetry_job *, gadgetry_unpacker *, void *);
gadgetry_context *gadgetry_context_new(void);
void gadgetry_context_free(gadgetry_context *);
void gadgetry_context_set_time(gadgetry_context *, double);
void gadgetry_context_set_memory(gadgetry_context *, size_t);
void gadgetry_context_set_seed(gadgetry_context *, uint64_t);
void gadgetry_context_set_threads(gadgetry_context *, size_t);
void gadgetry_context_cancel(gadgetry_context *);
void gadgetry_context_on_progress(gadgetry_context *, void (*)(const char *, void *), void *);
void gadgetry_context_on_poll(gadgetry_context *, void (*)(void *), void *);
const gadgetry_error *gadgetry_context_error(const gadgetry_context *);
const char *gadgetry_context_warnings(const gadgetry_context *);
gadgetry_status gadgetry_parse(gadgetry_context *, const char *, const void *, size_t,
                               const char *const *, gadgetry_puzzle **);
gadgetry_status gadgetry_load(gadgetry_context *, const char *, const char *const *,
                              gadgetry_puzzle **);
void gadgetry_puzzle_free(gadgetry_puzzle *);
const char *gadgetry_puzzle_type(const gadgetry_puzzle *);
const char *gadgetry_puzzle_name(const gadgetry_puzzle *);
gadgetry_status gadgetry_puzzle_id(gadgetry_context *, const gadgetry_puzzle *, char[33]);
gadgetry_status gadgetry_parse_all(gadgetry_context *, const char *, const void *, size_t,
                                   const char *const *, gadgetry_series **);
gadgetry_status gadgetry_load_all(gadgetry_context *, const char *, const char *const *,
                                  gadgetry_series **);
gadgetry_status gadgetry_generate(gadgetry_context *, const char *, const gadgetry_puzzle *,
                                  const char *const *, const char *const *, gadgetry_series **);
gadgetry_status gadgetry_series_next(gadgetry_context *, gadgetry_series *, gadgetry_puzzle **);
void gadgetry_series_free(gadgetry_series *);
gadgetry_status gadgetry_solution_parse(gadgetry_context *, const void *, size_t,
                                        gadgetry_solution **);
gadgetry_status gadgetry_solution_of(gadgetry_context *, const gadgetry_answer *,
                                     gadgetry_solution **);
void gadgetry_solution_free(gadgetry_solution *);
gadgetry_status gadgetry_solve(gadgetry_context *, const gadgetry_puzzle *, const char *const *,
                               gadgetry_answer **);
gadgetry_status gadgetry_solve_all(gadgetry_context *, const gadgetry_puzzle *, size_t,
                                   const char *const *, gadgetry_answer **);
gadgetry_status gadgetry_count(gadgetry_context *, const gadgetry_puzzle *, const char *const *,
                               gadgetry_answer **);
gadgetry_status gadgetry_analyze(gadgetry_context *, const gadgetry_puzzle *, const char *const *,
                                 gadgetry_answer **);
gadgetry_status gadgetry_verify(gadgetry_context *, const gadgetry_puzzle *,
                                const gadgetry_solution *, const char *const *, gadgetry_answer **);
gadgetry_status gadgetry_hint(gadgetry_context *, const gadgetry_puzzle *,
                              const gadgetry_solution *, const char *const *, gadgetry_answer **);
gadgetry_status gadgetry_reduce(gadgetry_context *, const gadgetry_puzzle *, const char *,
                                const char *const *, gadgetry_puzzle **);
gadgetry_status gadgetry_embed(gadgetry_context *, const gadgetry_puzzle *,
                               const gadgetry_solution *, const char *const *, gadgetry_answer **);
gadgetry_status gadgetry_lift(gadgetry_context *, const gadgetry_puzzle *,
                              const gadgetry_solution *, const char *const *, gadgetry_answer **);
gadgetry_status gadgetry_render(gadgetry_context *, const gadgetry_puzzle *,
                                const gadgetry_solution *, const char *const *, gadgetry_answer **);
gadgetry_status gadgetry_convert(gadgetry_context *, const gadgetry_puzzle *, const char *const *,
                                 gadgetry_answer **);
gadgetry_status gadgetry_answer_status(const gadgetry_answer *);
const char *gadgetry_answer_text(const gadgetry_answer *);
const char *gadgetry_answer_string(const gadgetry_answer *, const char *);
double gadgetry_answer_number(const gadgetry_answer *, const char *, double);
int gadgetry_answer_is(const gadgetry_answer *, const char *);
const gadgetry_answer *gadgetry_answer_next(const gadgetry_answer *);
void gadgetry_answer_free(gadgetry_answer *);
gadgetry_status gadgetry_play(gadgetry_context *, const gadgetry_puzzle *, gadgetry_game **);
void gadgetry_game_free(gadgetry_game *);
gadgetry_status gadgetry_game_step(gadgetry_context *, gadgetry_game *, const char *);
gadgetry_status gadgetry_game_undo(gadgetry_context *, gadgetry_game *);
gadgetry_status gadgetry_game_moves(gadgetry_context *, gadgetry_game *, const char *const **);
int gadgetry_game_is_over(const gadgetry_game *);
int gadgetry_game_player(const gadgetry_game *);
int gadgetry_game_winner(const gadgetry_game *);
size_t gadgetry_game_length(const gadgetry_game *);
const char *gadgetry_game_move(const gadgetry_game *, size_t);
gadgetry_status gadgetry_game_show(gadgetry_context *, gadgetry_game *, gadgetry_answer **);
gadgetry_status gadgetry_game_hint(gadgetry_context *, gadgetry_game *, const char *const *,
                                   gadgetry_answer **);
gadgetry_status gadgetry_game_save(gadgetry_context *, gadgetry_game *, gadgetry_puzzle **);
/* NOLINTEND(readability-redundant-declaration,readability-named-parameter) */
