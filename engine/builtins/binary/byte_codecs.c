// Uint8Array to and from base64 and hexadecimal.
#include "builtins/binary/binary.h"

enum { BASE64, HEX };                        // variants
enum { LOOSE, STRICT, STOP_BEFORE_PARTIAL }; // what to do with a last, partial chunk
enum { NOT_A_DIGIT = 0xFF };

static const char *const alphabet_names[] = {"base64", "base64url", NULL};
static const char *const last_chunk_names[] = {"loose", "strict", "stop-before-partial", NULL};
static const char *const alphabets[] = {
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_",
};

#define THIS_BYTES() THIS(TypedArray, &typed_array_classes[ELEMENT_UINT8])

// Encoding

BUILTIN(to_base64) {
  const TypedArray *view = THIS_BYTES();
  const char *alphabet =
      alphabets[as_int32(TRY(read_choice(ARG(0), KEY("alphabet"), alphabet_names)))];
  bool is_padded = !to_boolean(TRY(read_option(ARG(0), KEY("omitPadding"))));
  int64_t count = TRY_INT64(typed_array_validate(callee, this));
  int64_t digits = (count * 4 + 2) / 3, length = is_padded ? (digits + 3) / 4 * 4 : digits;
  if (length > STRING_MAX_LENGTH) return throw_invalid_string_length();
  char *text;
  String *string = string_allocate((uint32_t)length, false, (void **)&text);
  const uint8_t *bytes = view->data;
  int64_t in = 0, out = 0;
  for (; in + 3 <= count; in += 3, out += 4) {
    uint32_t bits = (uint32_t)(bytes[in] << 16 | bytes[in + 1] << 8 | bytes[in + 2]);
    char group[] = {alphabet[bits >> 18], alphabet[bits >> 12 & 63], alphabet[bits >> 6 & 63],
                    alphabet[bits & 63]};
    memcpy(text + out, group, sizeof group);
  }
  if (in < count) {
    uint32_t bits = 0;
    for (int64_t i = in; i < in + 3; i++) bits = bits << 8 | (i < count ? view->data[i] : 0);
    for (int shift = 18; shift >= 0 && out < digits; shift -= 6)
      text[out++] = alphabet[bits >> shift & 63];
  }
  memset(text + digits, '=', (size_t)(length - digits));
  return value_of(string);
}

BUILTIN(to_hex) {
  const TypedArray *view = THIS_BYTES();
  int64_t count = TRY_INT64(typed_array_validate(callee, this));
  if (count * 2 > STRING_MAX_LENGTH) return throw_invalid_string_length();
  char *text;
  String *string = string_allocate((uint32_t)count * 2, false, (void **)&text);
  for (int64_t i = 0; i < count; i++) {
    text[2 * i] = "0123456789abcdef"[view->data[i] >> 4];
    text[2 * i + 1] = "0123456789abcdef"[view->data[i] & 15];
  }
  return value_of(string);
}

// Decoding. It stops at a fault, keeping what came before, or when there is no more room.

typedef struct {
  Chars text;
  int alphabet, last_chunk;
  uint8_t *bytes;
  size_t room;
  size_t read, written;
} Decoding;

static bool decode_hex(Decoding *d) {
  if (d->text.length % 2) return false;
  for (; d->read < d->text.length && d->written < d->room; d->read += 2) {
    uint32_t high = number_digit_value(chars_at(d->text, (uint32_t)d->read));
    uint32_t low = number_digit_value(chars_at(d->text, (uint32_t)d->read + 1));
    if (high >= 16 || low >= 16) return false;
    d->bytes[d->written++] = (uint8_t)(high << 4 | low);
  }
  return true;
}

static uint32_t skip_space(Chars text, uint32_t at) {
  for (uint16_t c;
       at < text.length && (c = chars_at(text, at)) <= ' ' && c && strchr(" \t\n\f\r", c);)
    at++;
  return at;
}

// `count` digits, 2 to 4, make one byte less.
static void write_chunk(Decoding *d, uint32_t bits, int count, uint32_t end) {
  bits <<= 6 * (4 - count);
  for (int i = 0; i < count - 1; i++) d->bytes[d->written++] = (uint8_t)(bits >> (16 - 8 * i));
  d->read = end;
}

// At the end of the text, or at its padding.
static bool decode_last_chunk(Decoding *d, uint32_t at, uint32_t bits, int count) {
  int padding = 0;
  for (; at < d->text.length && chars_at(d->text, at) == '=' && count >= 2 && count + padding < 4;
       padding++)
    at = skip_space(d->text, at + 1);
  if (at < d->text.length) return false;
  bool is_partial = count && count + padding < 4;
  if (is_partial && d->last_chunk == STOP_BEFORE_PARTIAL) return true;
  if (is_partial && (padding || count == 1 || d->last_chunk == STRICT)) return false;
  if (d->last_chunk == STRICT && bits & (count == 2 ? 15 : 3)) return false;
  write_chunk(d, bits, count, at);
  return true;
}

// The chunks at the start that hold four digits and nothing else, as nearly all do.
static void decode_plain_chunks(Decoding *d, const uint8_t digits[256]) {
  const uint8_t *text = d->text.data;
  uint8_t *out = d->bytes;
  size_t chunks = d->text.wide ? 0 : MIN(d->text.length / 4, d->room / 3), done = 0;
  for (; done < chunks; done++, text += 4, out += 3) {
    uint32_t a = digits[text[0]], b = digits[text[1]], c = digits[text[2]], e = digits[text[3]];
    if ((a | b | c | e) >= 64) break;
    out[0] = (uint8_t)(a << 2 | b >> 4);
    out[1] = (uint8_t)(b << 4 | c >> 2);
    out[2] = (uint8_t)(c << 6 | e);
  }
  d->read = 4 * done;
  d->written = 3 * done;
}

static bool decode_base64(Decoding *d) {
  uint8_t digits[256];
  memset(digits, NOT_A_DIGIT, sizeof digits);
  for (uint8_t i = 0; i < 64; i++) digits[(uint8_t)alphabets[d->alphabet][i]] = i;
  decode_plain_chunks(d, digits);
  uint32_t bits = 0;
  for (uint32_t at = (uint32_t)d->read, count = 0; d->written < d->room;) {
    at = skip_space(d->text, at);
    uint16_t c = at < d->text.length ? chars_at(d->text, at) : '=';
    if (c == '=') return decode_last_chunk(d, at, bits, (int)count);
    if (c >= sizeof digits || digits[c] == NOT_A_DIGIT) return false;
    if (count > d->room - d->written) return true;
    bits = bits << 6 | digits[c];
    at++;
    if (++count < 4) continue;
    write_chunk(d, bits, 4, at);
    bits = count = 0;
  }
  return true;
}

static Value prepare_decoding(const Function *callee, Value text, Value options, Decoding *d) {
  if (!is_string(text)) return throw_type_error("%s is not a string", describe(text));
  *d = (Decoding){.text = string_chars(as_string(text))};
  if (VARIANT == HEX) return VALUE_UNDEFINED;
  d->alphabet = as_int32(TRY(read_choice(options, KEY("alphabet"), alphabet_names)));
  d->last_chunk = as_int32(TRY(read_choice(options, KEY("lastChunkHandling"), last_chunk_names)));
  return VALUE_UNDEFINED;
}

static Value decode(const Function *callee, Decoding *d, uint8_t *bytes, size_t room) {
  d->bytes = bytes;
  d->room = room;
  if (VARIANT == HEX ? decode_hex(d) : decode_base64(d)) return VALUE_UNDEFINED;
  return throw_syntax_error("Invalid %s string", VARIANT == HEX ? "hexadecimal" : "base64");
}

BUILTIN(from_text) {
  Decoding d;
  TRY(prepare_decoding(callee, ARG(0), ARG(1), &d));
  size_t more_than_enough = d.text.length + 4;
  TRY(decode(callee, &d, scratch_new(more_than_enough), more_than_enough));
  TypedArray *result = as_pointer(TRY(typed_array_new(ELEMENT_UINT8, (int64_t)d.written)));
  memcpy(result->data, d.bytes, d.written);
  return value_of(result);
}

BUILTIN(set_from_text) {
  const TypedArray *view = THIS_BYTES();
  Decoding d;
  TRY(prepare_decoding(callee, ARG(0), ARG(1), &d));
  TRY(decode(callee, &d, view->data, (size_t)TRY_INT64(typed_array_validate(callee, this))));
  Object *result = object_new();
  object_put(result, KEY("read"), value_from_int64((int64_t)d.read), PROPERTY_DEFAULT);
  object_put(result, KEY("written"), value_from_int64((int64_t)d.written), PROPERTY_DEFAULT);
  return value_of(result);
}

const Member byte_codec_statics[] = {
    METHOD_VARIANT("fromBase64", from_text, 1, BASE64),
    METHOD_VARIANT("fromHex", from_text, 1, HEX),
    {0},
};

const Member byte_codec_methods[] = {
    METHOD("toBase64", to_base64, 0),
    METHOD_VARIANT("setFromBase64", set_from_text, 1, BASE64),
    METHOD("toHex", to_hex, 0),
    METHOD_VARIANT("setFromHex", set_from_text, 1, HEX),
    {0},
};
