// The Date constructor and its prototype.
#include "builtins/date/date.h"

#include "builtins/date/calendar.h"
#include "builtins/install.h"
#include "builtins/locale.h"
#include "runtime/builtin.h"

#include <time.h>

const ObjectClass date_class = {CLASS_LAYOUT("Date", Date, object.elements)};

// A getter's or setter's variant is its field, with this if it works in UTC.
enum { FIELD_MASK = 7, IN_UTC = 8 };

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_REALTIME, &time);
  int64_t milliseconds = time.tv_sec * 1000 + time.tv_nsec / 1000000;
  return (double)milliseconds;
}

// Programs mostly ask one date for several of its fields in a row.
static const DateFields *split(double time, bool in_utc) {
  static DateFields fields;
  static double last = NAN;
  if (!in_utc) time += time_zone_offset(time);
  if (time != last) fields = calendar_split(last = time);
  return &fields;
}

static double join(const DateFields *fields, bool in_utc) {
  double time = calendar_join(fields);
  return calendar_clip(in_utc ? time : time_zone_to_utc(time));
}

static double full_year(double year) { return year > -1 && year < 100 ? 1900 + trunc(year) : year; }

// Printing

enum { DATE_PART = 1, TIME_PART = 2 };

static void add_padded(StringBuilder *out, const char *before, double number, size_t width) {
  char digits[NUMBER_CHARS_MAX];
  for (; *before; before++) string_builder_add_unit(out, (uint8_t)*before);
  size_t length = number_int32_to_chars((int32_t)fabs(number), digits);
  for (; width > length; width--) string_builder_add_unit(out, '0');
  for (size_t i = 0; i < length; i++) string_builder_add_unit(out, (uint8_t)digits[i]);
}

static void add_weekday(StringBuilder *out, const double *of) {
  static const char *const names[] = {"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
  string_builder_add_ascii(out, names[(int)of[WEEKDAY]]);
}

static void add_month(StringBuilder *out, const double *of) {
  string_builder_add_unit(out, ' ');
  string_builder_add_ascii(out, MONTH_NAMES[(int)of[MONTH]]);
}

static void add_year(StringBuilder *out, const double *of) {
  add_padded(out, of[YEAR] < 0 ? " -" : " ", of[YEAR], 4);
}

static void add_clock(StringBuilder *out, const char *before, const double *of) {
  add_padded(out, before, of[HOUR], 2);
  add_padded(out, ":", of[MINUTE], 2);
  add_padded(out, ":", of[SECOND], 2);
}

static void add_zone(StringBuilder *out, double time) {
  int32_t offset = time_zone_offset(time), minutes = abs(offset) / MS_PER_MINUTE;
  int32_t hours_and_minutes = minutes / 60 * 100 + minutes % 60;
  add_padded(out, offset < 0 ? " GMT-" : " GMT+", hours_and_minutes, 4);
  string_builder_add_ascii(out, " (");
  string_builder_add_chars(out, time_zone_name(time));
  string_builder_add_unit(out, ')');
}

static Value print_local(double time, int parts) {
  if (isnan(time)) return STRING("Invalid Date");
  DateFields fields = *split(time, false);
  StringBuilder out = {0};
  if (parts & DATE_PART) {
    add_weekday(&out, fields.of);
    add_month(&out, fields.of);
    add_padded(&out, " ", fields.of[DAY], 2);
    add_year(&out, fields.of);
  }
  if (parts & TIME_PART) {
    add_clock(&out, parts & DATE_PART ? " " : "", fields.of);
    add_zone(&out, time);
  }
  return string_builder_result(&out);
}

#define THIS_TIME() (THIS(Date, &date_class)->time)

BUILTIN(date_to_string) { return print_local(THIS_TIME(), VARIANT); }

BUILTIN(date_to_utc_string) {
  double time = THIS_TIME();
  if (isnan(time)) return STRING("Invalid Date");
  DateFields fields = calendar_split(time);
  StringBuilder out = {0};
  add_weekday(&out, fields.of);
  add_padded(&out, ", ", fields.of[DAY], 2);
  add_month(&out, fields.of);
  add_year(&out, fields.of);
  add_clock(&out, " ", fields.of);
  string_builder_add_ascii(&out, " GMT");
  return string_builder_result(&out);
}

BUILTIN(date_to_iso_string) {
  double time = THIS_TIME();
  if (isnan(time)) return throw_range_error("Invalid time value");
  DateFields fields = calendar_split(time);
  double year = fields.of[YEAR];
  StringBuilder out = {0};
  add_padded(&out, year < 0 ? "-" : year > 9999 ? "+" : "", year, year < 0 || year > 9999 ? 6 : 4);
  add_padded(&out, "-", fields.of[MONTH] + 1, 2);
  add_padded(&out, "-", fields.of[DAY], 2);
  add_clock(&out, "T", fields.of);
  add_padded(&out, ".", fields.of[MILLISECOND], 3);
  string_builder_add_unit(&out, 'Z');
  return string_builder_result(&out);
}

BUILTIN(date_to_locale_string) {
  static const char *const skeletons[] = {
      [DATE_PART] = "yMd", [TIME_PART] = "jms", [DATE_PART | TIME_PART] = "yMdjms"};
  double time = THIS_TIME();
  return isnan(time) ? STRING("Invalid Date")
                     : locale_format_time(time, skeletons[VARIANT], ARG(0), ARG(1));
}

BUILTIN(date_to_json) {
  Value object = TRY(to_object(this)), time = TRY(to_primitive(object, HINT_NUMBER));
  return is_number(time) && !isfinite(as_number(time))
             ? VALUE_NULL
             : invoke(object, KEY("toISOString"), 0, NULL);
}

BUILTIN(date_to_primitive) {
  if (!is_object(this)) return throw_wrong_receiver(callee, this);
  Value hint = ARG(0);
  if (strict_equal(hint, STRING("number")))
    return ordinary_to_primitive(as_object(this), HINT_NUMBER);
  if (strict_equal(hint, STRING("string")) || strict_equal(hint, STRING("default")))
    return ordinary_to_primitive(as_object(this), HINT_STRING);
  return throw_type_error("Invalid hint: %s", describe(hint));
}

// Making dates

static Value time_from_fields(uint32_t argc, Value *argv, bool in_utc) {
  DateFields fields = {{[YEAR] = NAN, [DAY] = 1}};
  for (uint32_t i = 0; i < MIN(argc, WEEKDAY); i++) fields.of[i] = TRY_NUMBER(argv[i]);
  fields.of[YEAR] = full_year(fields.of[YEAR]);
  return value_from_number(join(&fields, in_utc));
}

static Value time_from_value(Value value) {
  if (is_instance(value, &date_class)) return value_from_number(((Date *)as_pointer(value))->time);
  Value primitive = TRY(to_primitive(value, HINT_DEFAULT));
  return value_from_number(is_string(primitive) ? date_parse(string_chars(as_string(primitive)))
                                                : calendar_clip(TRY_NUMBER(primitive)));
}

BUILTIN(date_construct) {
  if (is_undefined(new_target)) return print_local(now(), DATE_PART | TIME_PART);
  double time = argc == 0 ? now()
                          : as_number(TRY(argc == 1 ? time_from_value(argv[0])
                                                    : time_from_fields(argc, argv, false)));
  Date *date = as_pointer(
      TRY(object_from_constructor(new_target, &date_class, vm.intrinsics.date_prototype)));
  date->time = time;
  return value_of(date);
}

BUILTIN(date_now) { return value_from_double(now()); }
BUILTIN(date_static_parse) {
  return value_from_number(date_parse(string_chars(TRY_STRING(ARG(0)))));
}
BUILTIN(date_utc) { return time_from_fields(argc, argv, true); }

// Fields

BUILTIN(date_get_time) { return value_from_number(THIS_TIME()); }

BUILTIN(date_get) {
  double time = THIS_TIME();
  return isnan(time)
             ? VALUE_NAN
             : value_from_int32((int32_t)split(time, VARIANT & IN_UTC)->of[VARIANT & FIELD_MASK]);
}

BUILTIN(date_get_year) {
  double time = THIS_TIME();
  return isnan(time) ? VALUE_NAN : value_from_number(split(time, false)->of[YEAR] - 1900);
}

BUILTIN(date_get_timezone_offset) {
  double time = THIS_TIME();
  return isnan(time) ? VALUE_NAN
                     : value_from_number((double)-time_zone_offset(time) / MS_PER_MINUTE);
}

BUILTIN(date_set_time) {
  Date *date = THIS(Date, &date_class);
  date->time = calendar_clip(TRY_NUMBER(ARG(0)));
  return value_from_number(date->time);
}

// A setter takes its own field and as many of the following ones as its `length` says.
BUILTIN(date_set) {
  Date *date = THIS(Date, &date_class);
  bool valid = !isnan(date->time), in_utc = VARIANT & IN_UTC;
  uint32_t first = VARIANT & FIELD_MASK;
  DateFields fields = valid ? *split(date->time, in_utc) : calendar_split(0);
  for (uint32_t i = 0; i < MAX(1, MIN(argc, callee->shared->length)); i++)
    fields.of[first + i] = TRY_NUMBER(ARG(i));
  if (!valid && first != YEAR) return VALUE_NAN;
  date->time = join(&fields, in_utc);
  return value_from_number(date->time);
}

BUILTIN(date_set_year) {
  Date *date = THIS(Date, &date_class);
  DateFields fields = isnan(date->time) ? calendar_split(0) : *split(date->time, false);
  fields.of[YEAR] = full_year(TRY_NUMBER(ARG(0)));
  date->time = join(&fields, false);
  return value_from_number(date->time);
}

static const Member date_statics[] = {
    METHOD("now", date_now, 0),
    METHOD("parse", date_static_parse, 1),
    METHOD("UTC", date_utc, 7),
    {0},
};

#define GETTERS(name, field)                                                                       \
  METHOD_VARIANT("get" name, date_get, 0, field),                                                  \
      METHOD_VARIANT("getUTC" name, date_get, 0, field | IN_UTC)
#define FIELD(name, field, length)                                                                 \
  GETTERS(name, field), METHOD_VARIANT("set" name, date_set, length, field),                       \
      METHOD_VARIANT("setUTC" name, date_set, length, field | IN_UTC)

static const Member date_methods[] = {
    FIELD("FullYear", YEAR, 3),
    FIELD("Month", MONTH, 2),
    FIELD("Date", DAY, 1),
    FIELD("Hours", HOUR, 4),
    FIELD("Minutes", MINUTE, 3),
    FIELD("Seconds", SECOND, 2),
    FIELD("Milliseconds", MILLISECOND, 1),
    GETTERS("Day", WEEKDAY),
    METHOD("getTime", date_get_time, 0),
    METHOD("setTime", date_set_time, 1),
    METHOD("getYear", date_get_year, 0),
    METHOD("setYear", date_set_year, 1),
    METHOD("getTimezoneOffset", date_get_timezone_offset, 0),
    METHOD_VARIANT("toString", date_to_string, 0, DATE_PART | TIME_PART),
    METHOD_VARIANT("toDateString", date_to_string, 0, DATE_PART),
    METHOD_VARIANT("toTimeString", date_to_string, 0, TIME_PART),
    METHOD_VARIANT("toLocaleString", date_to_locale_string, 0, DATE_PART | TIME_PART),
    METHOD_VARIANT("toLocaleDateString", date_to_locale_string, 0, DATE_PART),
    METHOD_VARIANT("toLocaleTimeString", date_to_locale_string, 0, TIME_PART),
    METHOD("toISOString", date_to_iso_string, 0),
    METHOD("toUTCString", date_to_utc_string, 0),
    ALIAS("toGMTString", "toUTCString"),
    METHOD("toJSON", date_to_json, 1),
    METHOD("valueOf", date_get_time, 0),
    METHOD("@@toPrimitive", date_to_primitive, 1),
    {0},
};

void date_install(void) {
  Object *prototype = vm.intrinsics.date_prototype;
  builtin_add_constructor(&(ConstructorSpec){"Date", date_construct, 7, .statics = date_statics,
                                             .methods = date_methods},
                          prototype);
  Key key = SYMBOL(to_primitive);
  object_put(prototype, key, object_own_value(prototype, key), PROPERTY_CONFIGURABLE);
}
