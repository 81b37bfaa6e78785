/* The public header, as a program that links the library would use it. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gadgetry.h"
#include "unit.h"

static const char MANY_SOLUTIONS[] = "regex-crossword\nsize: 8x8\nevery row: /0*10*/\n"
                                     "every column: /0*10*/\n";

struct received {
    gadgetry_job *job;
    gadgetry_status status;
    int count, stop_after;
    char last[256];
};

static int receive(const gadgetry_result *result, void *user)
{
    struct received *received = user;
    snprintf(received->last, sizeof received->last, "%s", gadgetry_result_output(result));
    return ++received->count == received->stop_after;
}

static struct received prepare(const char *command, const char *option)
{
    gadgetry_job *job = gadgetry_job_new(command);
    assert_int_equal(gadgetry_job_set(job, option, NULL), GADGETRY_OK);
    assert_int_equal(gadgetry_job_add_text(job, "rooks", MANY_SOLUTIONS, strlen(MANY_SOLUTIONS)),
                     GADGETRY_OK);
    return (struct received){job};
}

static void *run(void *argument)
{
    struct received *received = argument;
    received->status = gadgetry_job_run(received->job, receive, received);
    gadgetry_job_free(received->job);
    return NULL;
}

TEST(two_threads_run_two_jobs)
{
    struct received counted = prepare("count", "json"), listed = prepare("solve", "all");
    listed.stop_after = 3000;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, run, &counted), 0);
    run(&listed);
    pthread_join(thread, NULL);
    assert_string_equal(counted.last,
                        "{\"file\":\"rooks\",\"index\":0,\"type\":\"regex-crossword\","
                        "\"status\":\"solved\",\"count\":\"40320\",\"exact\":true}\n");
    assert_int_equal(listed.count, 3000);
}

TEST(a_receiver_can_stop_a_job)
{
    struct received received = prepare("solve", "all");
    received.stop_after = 3;
    run(&received);
    assert_int_equal(received.count, 3);
    assert_int_equal(received.status, GADGETRY_OK);
}

TEST(a_job_runs_again_after_it_was_cancelled)
{
    struct received received = prepare("count", "quiet");
    gadgetry_job_cancel(received.job);
    assert_int_equal(gadgetry_job_run(received.job, NULL, NULL), GADGETRY_UNKNOWN);
    received.stop_after = 1;
    assert_int_equal(gadgetry_job_run(received.job, receive, &received), GADGETRY_OK);
    run(&received);
    assert_string_equal(received.last, "40320 solutions\n");
}

static gadgetry_job *job_with(const char *command, const char *text)
{
    gadgetry_job *job = gadgetry_job_new(command);
    assert_int_equal(gadgetry_job_add_text(job, "input", text, strlen(text)), GADGETRY_OK);
    return job;
}

TEST(a_receiver_can_cancel_a_line_of_play_or_the_opening)
{
    gadgetry_job *job = job_with("play", "..Z.AAZ.........");
    struct received received = {.stop_after = 1};
    assert_int_equal(gadgetry_job_run(job, receive, &received), GADGETRY_UNKNOWN);
    assert_int_equal(gadgetry_job_play(job, "Z+2", receive, &received), GADGETRY_ERROR);
    received.stop_after = 4;
    assert_int_equal(gadgetry_job_run(job, receive, &received), GADGETRY_OK);
    assert_int_equal(gadgetry_job_play(job, "Z+1", receive, &received), GADGETRY_OK);
    assert_int_equal(gadgetry_job_play(job, "Z+1", receive, &received), GADGETRY_UNKNOWN);
    assert_int_equal(gadgetry_job_play(job, "save", receive, &received), GADGETRY_OK);
    assert_non_null(strstr(received.last, "\"progress\":[\"Z+1\"]"));
    gadgetry_job_free(job);
}

static const char *drop_signature(const char *format, const void *bytes, size_t size,
                                  gadgetry_sink *take, void *sink, void *user)
{
    (void)user;
    assert_string_equal(format, "gzip");
    return take((const char *)bytes + 2, size - 2, sink) ? "stopped" : NULL;
}

TEST(compressed_input_needs_an_unpacker)
{
    gadgetry_job *job = job_with("solve", "\x1F\x8B"
                                          "a & !a");
    assert_int_equal(gadgetry_job_run(job, NULL, NULL), GADGETRY_ERROR);
    gadgetry_job_on_compressed(job, drop_signature, NULL);
    assert_int_equal(gadgetry_job_run(job, NULL, NULL), GADGETRY_NO);
    gadgetry_job_free(job);
}

/* CaDiCaL would abort at its second solver. It cannot be kept from seeing the variable if it is a
 * shared library, so then it is not started. */
TEST(the_environment_does_not_make_the_sat_solver_trace)
{
    gadgetry_job *job = job_with("solve", "a & !a");
    setenv("CADICAL_API_TRACE", "/dev/null", 1);
    for (int i = 0; i < 2; i++)
        assert_int_equal(gadgetry_job_run(job, NULL, NULL),
                         CADICAL_IS_STATIC ? GADGETRY_NO : GADGETRY_ERROR);
    unsetenv("CADICAL_API_TRACE");
    gadgetry_job_free(job);
}

TEST(a_cancelled_job_is_unknown)
{
    struct received received = prepare("solve", "unique");
    gadgetry_job_cancel(received.job);
    run(&received);
    assert_int_equal(received.status, GADGETRY_UNKNOWN);
}

struct watched {
    gadgetry_job *job;
    atomic_int measures;
};

static size_t measure(void *user)
{
    ((struct watched *)user)->measures++;
    return 0;
}

static void cancel_once_measured(const char *line, void *user)
{
    struct watched *watched = user;
    if (*line && watched->measures > 0)
        gadgetry_job_cancel(watched->job);
}

TEST(a_jobs_threads_report_progress_measure_memory_and_may_cancel_it)
{
    struct watched watched = {gadgetry_job_new("census")};
    assert_int_equal(gadgetry_job_set(watched.job, "size", "5"), GADGETRY_OK);
    assert_int_equal(gadgetry_job_set(watched.job, "walls", "4"), GADGETRY_OK);
    assert_int_equal(gadgetry_job_set(watched.job, "threads", "3"), GADGETRY_OK);
    gadgetry_job_watch_memory(watched.job, measure, &watched);
    gadgetry_job_on_progress(watched.job, cancel_once_measured, &watched);
    assert_int_equal(gadgetry_job_run(watched.job, NULL, NULL), GADGETRY_UNKNOWN);
    gadgetry_job_free(watched.job);
}

static size_t measure_too_much(void *user)
{
    (void)user;
    return SIZE_MAX / 2;
}

TEST(a_lent_measure_of_memory_stops_a_search)
{
    struct received received = prepare("solve", "all");
    gadgetry_job_watch_memory(received.job, measure_too_much, NULL);
    run(&received);
    assert_string_equal(received.last, "unknown: stopped at the memory limit\n");
}

TEST(wrong_usage_is_explained)
{
    gadgetry_job *job = gadgetry_job_new("dance");
    assert_int_equal(gadgetry_job_run(job, NULL, NULL), GADGETRY_ERROR);
    assert_string_equal(gadgetry_job_error(job), "there is no command \"dance\"");
    gadgetry_job_free(job);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_threads_run_two_jobs),
        cmocka_unit_test(a_receiver_can_stop_a_job),
        cmocka_unit_test(a_job_runs_again_after_it_was_cancelled),
        cmocka_unit_test(a_receiver_can_cancel_a_line_of_play_or_the_opening),
        cmocka_unit_test(compressed_input_needs_an_unpacker),
        cmocka_unit_test(the_environment_does_not_make_the_sat_solver_trace),
        cmocka_unit_test(a_cancelled_job_is_unknown),
        cmocka_unit_test(a_jobs_threads_report_progress_measure_memory_and_may_cancel_it),
        cmocka_unit_test(a_lent_measure_of_memory_stops_a_search),
        cmocka_unit_test(wrong_usage_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
