// Between time values and calendar fields. Years are counted from March, which puts the leap day
// last, and grouped in eras of 400, after which the calendar repeats.
#include "builtins/date/calendar.h"

#include "number/number.h"

#define DAYS_PER_ERA 146097
#define DAYS_BEFORE_1970 719468 // since 1 March of the year 0
#define TIME_MAX 8.64e15

const char *const MONTH_NAMES[12] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                     "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

static int64_t floor_divide(int64_t a, int64_t b) { return a / b - (a % b < 0); }
static uint32_t days_before_year(uint32_t year_of_era) {
  return year_of_era * 365 + year_of_era / 4 - year_of_era / 100;
}
static uint32_t days_before_month(uint32_t month_from_march) {
  return (153 * month_from_march + 2) / 5;
}

DateFields calendar_split(double time) {
  int64_t days = floor_divide((int64_t)time, MS_PER_DAY),
          era = floor_divide(days + DAYS_BEFORE_1970, DAYS_PER_ERA);
  uint32_t in_day = (uint32_t)((int64_t)time - days * MS_PER_DAY),
           in_era = (uint32_t)(days + DAYS_BEFORE_1970 - era * DAYS_PER_ERA);
  uint32_t year = (in_era - in_era / 1460 + in_era / 36524 - in_era / (DAYS_PER_ERA - 1)) / 365;
  uint32_t in_year = in_era - days_before_year(year), month = (5 * in_year + 2) / 153;
  uint32_t seconds = in_day / 1000, minutes = seconds / 60, hours = minutes / 60;
  return (DateFields){{
      [YEAR] = (double)(era * 400 + year + (month >= 10)),
      [MONTH] = month >= 10 ? month - 10 : month + 2,
      [DAY] = in_year - days_before_month(month) + 1,
      [HOUR] = hours,
      [MINUTE] = minutes - hours * 60,
      [SECOND] = seconds - minutes * 60,
      [MILLISECOND] = in_day - seconds * 1000,
      [WEEKDAY] = (in_era + 3) % 7, // an era is a whole number of weeks, and starts on a Wednesday
  }};
}

static double days_to_month(double year, double month) {
  if (fabs(year) > 1e9 || fabs(month) > 1e10) return NAN;
  int64_t months = (int64_t)year * 12 + (int64_t)month - 2;
  int64_t years = floor_divide(months, 12), era = floor_divide(years, 400);
  return (double)(era * DAYS_PER_ERA + days_before_year(years - era * 400) +
                  days_before_month(months - years * 12) - DAYS_BEFORE_1970);
}

double calendar_join(const DateFields *fields) {
  double whole[WEEKDAY];
  for (int i = 0; i < WEEKDAY; i++) {
    if (!isfinite(fields->of[i])) return NAN;
    whole[i] = trunc(fields->of[i]);
  }
  double days = days_to_month(whole[YEAR], whole[MONTH]) + whole[DAY] - 1;
  double in_day = whole[HOUR] * 3600000 + whole[MINUTE] * MS_PER_MINUTE + whole[SECOND] * 1000 +
                  whole[MILLISECOND];
  return days * MS_PER_DAY + in_day;
}

double calendar_clip(double time) { return fabs(time) <= TIME_MAX ? (double)(int64_t)time : NAN; }
