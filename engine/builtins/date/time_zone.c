// The local time zone, from ICU, which is first asked when a program needs a local time.
#include "builtins/date/calendar.h"

#include <math.h>
#include <unicode/ucal.h>

// A stretch of time without a change of offset.
typedef struct {
  double start, end;
  int32_t offset;
  bool is_summer;
} Period;

#define KNOWN_PERIODS 128

static UCalendar *local_calendar(void) {
  static UCalendar *calendar;
  UErrorCode status = U_ZERO_ERROR;
  if (!calendar) calendar = ucal_open(NULL, 0, "en_US", UCAL_GREGORIAN, &status);
  CHECK(U_SUCCESS(status));
  return calendar;
}

static Period look_up_period(double time) {
  UCalendar *calendar = local_calendar();
  UErrorCode status = U_ZERO_ERROR;
  ucal_setMillis(calendar, time, &status);
  int32_t summer = ucal_get(calendar, UCAL_DST_OFFSET, &status);
  Period period = {.offset = ucal_get(calendar, UCAL_ZONE_OFFSET, &status) + summer,
                   .is_summer = summer != 0};
  if (!ucal_getTimeZoneTransitionDate(calendar, UCAL_TZ_TRANSITION_PREVIOUS_INCLUSIVE,
                                      &period.start, &status))
    period.start = -INFINITY;
  if (!ucal_getTimeZoneTransitionDate(calendar, UCAL_TZ_TRANSITION_NEXT, &period.end, &status))
    period.end = INFINITY;
  return period;
}

static bool contains(const Period *period, double time) {
  return time >= period->start && time < period->end;
}

static const Period *period_at(double time) {
  static Period known[KNOWN_PERIODS];
  static size_t last, added;
  if (contains(&known[last], time)) return &known[last];
  for (last = 0; last < MIN(added, KNOWN_PERIODS); last++)
    if (contains(&known[last], time)) return &known[last];
  last = added++ % KNOWN_PERIODS;
  known[last] = look_up_period(time);
  return &known[last];
}

int32_t time_zone_offset(double time) { return period_at(time)->offset; }

double time_zone_to_utc(double local) {
  if (isnan(calendar_clip(local - copysign(MS_PER_DAY, local)))) return NAN;
  Period before = *period_at(local - MS_PER_DAY);
  if (local - before.offset < before.end) return local - before.offset;
  Period after = *period_at(before.end);
  return local - (local - after.offset >= after.start ? after.offset : before.offset);
}

Chars time_zone_name(double time) {
  static UChar names[2][128];
  static int32_t lengths[2];
  bool is_summer = period_at(time)->is_summer;
  UErrorCode status = U_ZERO_ERROR;
  if (!lengths[is_summer])
    lengths[is_summer] =
        ucal_getTimeZoneDisplayName(local_calendar(), is_summer ? UCAL_DST : UCAL_STANDARD, "en_US",
                                    names[is_summer], COUNT_OF(names[0]), &status);
  CHECK(U_SUCCESS(status));
  return (Chars){names[is_summer], (uint32_t)lengths[is_summer], true};
}
