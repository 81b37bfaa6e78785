/* What programs built against 1.0 rely on. It compiles only while gadgetry.h agrees with it. */
#include <assert.h>
#include <gadgetry.h>

static_assert(GADGETRY_OK == 0 && GADGETRY_NO == 1 && GADGETRY_ERROR == 2 && GADGETRY_UNKNOWN == 3,
              "statuses");
static_assert(GADGETRY_OUTPUT == 0 && GADGETRY_SOLUTIONS == 1 && GADGETRY_RECEIPT == 2 &&
                  GADGETRY_SOLUTIONS_RECEIPT == 3 && GADGETRY_CHECKPOINT_START == 4 &&
                  GADGETRY_CHECKPOINT == 5,
              "channels");
static_assert(offsetof(gadgetry_description, name) == 0 &&
                  offsetof(gadgetry_description, arguments) == sizeof(char *) &&
                  offsetof(gadgetry_description, summary) == 2 * sizeof(char *) &&
                  offsetof(gadgetry_description, choices) == 3 * sizeof(char *) &&
                  offsetof(gadgetry_description, example) == 4 * sizeof(char *),
              "descriptions");

/* NOLINTBEGIN(readability-redundant-declaration,readability-named-parameter) */
typedef int gadgetry_receiver(const gadgetry_result *, void *);
const char *gadgetry_version(void);
gadgetry_status gadgetry_result_status(const gadgetry_result *);
const char *gadgetry_result_output(const gadgetry_result *);
const char *gadgetry_result_messages(const gadgetry_result *);
gadgetry_channel gadgetry_result_channel(const gadgetry_result *);
gadgetry_job *gadgetry_job_new(const char *);
void gadgetry_job_free(gadgetry_job *);
gadgetry_status gadgetry_job_set(gadgetry_job *, const char *, const char *);
gadgetry_status gadgetry_job_add_text(gadgetry_job *, const char *, const void *, size_t);
gadgetry_status gadgetry_job_add_file(gadgetry_job *, const char *);
gadgetry_status gadgetry_job_run(gadgetry_job *, gadgetry_receiver *, void *);
gadgetry_status gadgetry_job_play(gadgetry_job *, const char *, gadgetry_receiver *, void *);
const char *gadgetry_job_error(const gadgetry_job *);
void gadgetry_job_cancel(gadgetry_job *);
void gadgetry_job_on_progress(gadgetry_job *, void (*)(const char *, void *), void *);
void gadgetry_job_watch_memory(gadgetry_job *, size_t (*)(void *), void *);
const gadgetry_description *gadgetry_describe_command(size_t);
const gadgetry_description *gadgetry_describe_type(size_t);
const gadgetry_description *gadgetry_describe_option(const char *, size_t);
/* NOLINTEND(readability-redundant-declaration,readability-named-parameter) */
