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
static int64_t days_before_year(int64_t year_of_era) {
  return year_of_era * 365 + year_of_era / 4 - year_of_era / 100;
}
static int64_t days_before_month(int64_t month_from_march) {
  return (153 * month_from_march + 2) / 5;
}

DateFields calendar_split(double time) {
  int64_t days = floor_divide((int64_t)time, MS_PER_DAY),
          in_day = (int64_t)time - days * MS_PER_DAY;
  int64_t era = floor_divide(days + DAYS_BEFORE_1970, DAYS_PER_ERA);
  int64_t day = days + DAYS_BEFORE_1970 - era * DAYS_PER_ERA;
  int64_t year = (day - day / 1460 + day / 36524 - day / (DAYS_PER_ERA - 1)) / 365;
  day -= days_before_year(year);
  int64_t month = (5 * day + 2) / 153;
  int64_t fields[] = {
      [YEAR] = era * 400 + year + (month >= 10),
      [MONTH] = (month + 2) % 12,
      [DAY] = day - days_before_month(month) + 1,
      [HOUR] = in_day / 3600000,
      [MINUTE] = in_day / MS_PER_MINUTE % 60,
      [SECOND] = in_day / 1000 % 60,
      [MILLISECOND] = in_day % 1000,
      [WEEKDAY] = (days % 7 + 11) % 7,
  };
  DateFields result;
  for (int i = 0; i < DATE_FIELD_COUNT; i++) result.of[i] = (double)fields[i];
  return result;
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
