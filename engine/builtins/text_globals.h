// The built-ins for numbers and text.
#pragma once

void date_install(void);
void json_install(void);
void math_install(void);
void number_install(void);
void regexp_install(void);
void string_install(void);
void uri_install(void);
