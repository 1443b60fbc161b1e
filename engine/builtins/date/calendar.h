// Time values, the proleptic Gregorian calendar, and the local time zone.
#pragma once

#include "base/chars.h"

#define MS_PER_MINUTE 60000
#define MS_PER_DAY 86400000

// Months count from 0, days of the month from 1, and days of the week from Sunday.
enum { YEAR, MONTH, DAY, HOUR, MINUTE, SECOND, MILLISECOND, WEEKDAY, DATE_FIELD_COUNT };
typedef struct {
  double of[DATE_FIELD_COUNT];
} DateFields;

// `time` is finite.
DateFields calendar_split(double time);
// Fields may lie outside their ranges, and the weekday is ignored. NaN if one is not finite.
double calendar_join(const DateFields *fields);
double calendar_clip(double time); // TimeClip

// What local time is ahead of UTC at a valid time value, in milliseconds.
int32_t time_zone_offset(double time);
// A local time that occurs twice or not at all is read with the offset from before the change.
double time_zone_to_utc(double local);
// As "Central European Summer Time". Valid for good.
Chars time_zone_name(double time);

// Date.parse.
double date_parse(Chars text);

extern const char *const MONTH_NAMES[12];
