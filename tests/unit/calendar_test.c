// The calendar against the C library's, and local time around changes of offset.
#include "unit/unit.h"

#include "builtins/date/calendar.h"

#include <time.h>

static void fields_agree_with_gmtime(void **state) {
  for (time_t seconds = -8640000000000; seconds < 8640000000000; seconds += 987654321) {
    struct tm expected;
    gmtime_r(&seconds, &expected);
    DateFields fields = calendar_split((double)seconds * 1000 + 7);
    assert_true(fields.of[YEAR] == expected.tm_year + 1900 && fields.of[MONTH] == expected.tm_mon);
    assert_true(fields.of[DAY] == expected.tm_mday && fields.of[WEEKDAY] == expected.tm_wday);
    assert_true(calendar_join(&fields) == (double)seconds * 1000 + 7);
  }
}

static void assert_same_time(const char *local, const char *utc) {
  assert_true(date_parse(chars_of_ascii(local)) == date_parse(chars_of_ascii(utc)));
}

static void skipped_and_repeated_hours_take_the_earlier_offset(void **state) {
  setenv("TZ", "America/New_York", true);
  assert_same_time("2021-03-14T01:59", "2021-03-14T06:59Z");
  assert_same_time("2021-03-14T02:30", "2021-03-14T07:30Z");
  assert_same_time("2021-03-14T03:00", "2021-03-14T07:00Z");
  assert_same_time("2021-11-07T01:30", "2021-11-07T05:30Z");
  assert_same_time("2021-11-07T02:00", "2021-11-07T07:00Z");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(fields_agree_with_gmtime),
      cmocka_unit_test(skipped_and_repeated_hours_take_the_earlier_offset),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
