// The templates that programs are made from. `<kind>` stands for anything of that kind, and a
// repeated entry is likelier. A kind says what a value usually is: the driver later passes others.
//
// The kinds that are not listed here (variables, calls, blocks) come from program.mjs. Nothing may
// give a result that the standard leaves open, such as Math.sin's, or grow an array by a computed
// amount. `<+>` is a plus that may join strings.

const words = (text) => text.trim().split(/\s*\n\s*| {2,}/);

export const LEAVES = {
  int: words(`0  1  2  3  7  (-1)  (-5)  31  32  255  1000  65535  1073741824  2147483647  (-2147483648)`),
  num: words(`0.5  (-1.5)  2.25  (-0)  NaN  Infinity  1e10  4294967295  2147483648  9007199254740991  3`),
  str: words(`""  "a"  "abc"  "12"  "x"  "-0"  "\\u0100z"`),
  bool: words(`true  false`),
  any: words(`undefined  null  true  1  2.5  "b"`),
  obj: words(`point  point  other  child  guarded  shapes[0]  shapes[1]`),
  arr: words(`ints  ints  doubles  holey  mixed`),
  typed: words(`bytes  words  unsigned  floats  singles  clamped`),
  field: words(`x  x  x  y  y  z`),
  small: words(`0  1  2  3  5`),
  bitwise: words(`|  &  ^  <<  >>`),
  arithmetic: words(`-  *  -  *  /  %`),
  relation: words(`<  <=  >  >=  ===  !==  ==  !=`),
  rounding: words(`floor  ceil  round  trunc  abs  sign  fround  sqrt`),
  type: words(`"number"  "string"  "object"  "undefined"  "function"  "boolean"`),
};

export const EXPRESSIONS = {
  int: words(`
    (<int> <+> <int>)  (<int> <+> <int>)  (<int> - <int>)  (<int> * <int>)  (<int> % <int>)  (-<int>)
    (<int> <bitwise> <int>)  (<int> <bitwise> <int>)  (<num> <bitwise> <int>)  (<int> >>> <int>)  (~<num>)
    (<int> >>> 0)  ((<int> * <int>) | 0)  ((<int> / <int>) | 0)  ((<int> <+> <int> <+> <num>) | 0)
    ((<int> >>> 0) % <int>)  (<int> & 255)  (<int> % 8)  (<int> / 4)  (<int> <+> <bool>)
    Math.imul(<int>, <int>)  Math.clz32(<int>)  Math.abs(<int>)  Math.min(<int>, <int>)  Math.max(<int>, <int>)
    <intVariable>++  (--<intVariable>)  (<intVariable> = <int>)  (<bool> ? <int> : <int>)
    <obj>.<field>  <obj>.<field>  <obj>.scale(<int>)  <arr>[<index>]  <typed>[<index>]  <arr>.length  <typed>.length
    <str>.length  <str>.charCodeAt(<index>)  <arr>.indexOf(<int>)  <call>  <call>  (table.get(<small>) ?? 4)
    total(<int>, <int>, <int>)  passedTotal(<int>, <num>)  boundTotal(<int>)  aliased(<int>, <int>)  passedAliased(<int>)
    <arr>.at(<int> % 3)  view.getInt16(<index>)  view.getUint32(<small>, true)  members.size  <str>.codePointAt(<index>)
    <arr>.find((item) => (disturb(), item <relation> <int>))  <arr>.reduce((sum, item) => (disturb(), sum - item))
    <arr>.reduce((total, item) => (total ^ item) - <int>, 0)  <arr>.findIndex((item) => item <relation> <int>)`),
  num: words(`
    <int>  (<num> <+> <num>)  (<num> <arithmetic> <num>)  (<num> <arithmetic> <int>)  (<int> / <int>)  (-<num>)
    (+<any>)  Math.<rounding>(<num>)  Math.<rounding>(<num>)  Math.min(<num>, <num>)  Math.max(<num>, <int>, <num>)
    (<bool> ? <num> : <int>)  <numVariable>++  (<numVariable> = <num>)  doubles[<index>]  <typed>[<index>]
    <obj>.<field>  <obj>.size  <call>  (1 / <int>)  (<num> || <int>)`),
  bool: words(`
    (<int> <relation> <int>)  (<int> <relation> <int>)  (<num> <relation> <num>)  (<str> <relation> <str>)
    (<any> <relation> <any>)  ((<int> >>> 0) <relation> <int>)  (!<any>)  (!!<num>)  (<bool> && <bool>)
    (<bool> || <bool>)  (typeof <any> === <type>)  (<any> == null)  (<obj> === <obj>)  (<any> instanceof Point)
    ("<field>" in <obj>)  (<index> in <arr>)  Array.isArray(<any>)  Number.isInteger(<num>)  Number.isNaN(<num>)
    members.has(<num>)  <arr>.every((item) => (disturb(), item <relation> <int>))  (<obj> instanceof Member)
    Object.is(<num>, -0)  <arr>.includes(<num>)  table.has(<int>)  <arr>.some((item) => item <relation> <num>)`),
  str: words(`
    (<str> <+> <str>)  (<str> <+> <int>)  (<num> <+> <str>)  \`\${<int>}:\${<bool>}\`  (typeof <any>)  String(<num>)
    <str>.charAt(<index>)  (<str>[<index>] ?? "")  <str>.slice(<int>)  <str>.substring(<small>, <int>)
    String.fromCharCode(<int>)`),
  obj: words(`
    new Point(<int>, <num>)  new Point(<int>, <int>)  new Child(<int>)  new Legacy(<int>)  shapes[<int> & 3]
    ({ x: <int>, y: <num>, scale })  ({ y: <int>, x: <int>, z: <any>, scale })  ({ scale, ...<obj> })
    new Member(<int>, <num>)  new Heir(<int>)  new (<bool> ? Point : Member)(<int>, 1)  Object(<obj>)
    (<bool> ? <obj> : <obj>)`),
  arr: words(`
    [<int>, <int>, <int>]  [<num>, , <int>]  [1, 2, 3]  new Array(<small>)  [...<arr>.slice(0, 3), <int>]
    <arr>.map((item, place) => item <arithmetic> place - <int>)  <arr>.filter((item) => item <relation> <int>)`),
  index: words(`<small>  (<int> & 3)  (<int> & 3)  (<int> & 7)  <int>  <counter>  <counter>  (<counter> - 1)`),
  any: words(`
    <int>  <int>  <num>  <str>  <bool>  <obj>  <arr>  <call>  mixed[<index>]  (<any> ?? <any>)  (<any> && <any>)
    (<any>)?.<field>  <obj>[<str>]  <arr>.pop()  arguments[<small>]  arguments.length  (<any> <+> <any>)
    (() => <int>)()  count(<int>).next().value  relay(<int>).next()  table.values().next()  arguments[<index>]`),
};

export const STATEMENTS = words(`
  <intVariable> = <int>;  <intVariable> = <int>;  <numVariable> = <num>;  <anyVariable> = <any>;
  <intVariable> <bitwise>= <int>;  <numVariable> <arithmetic>= <num>;  <intVariable>++;  <objVariable> = <obj>;
  <strVariable> = <str>;  <arrVariable> = <arr>;  <obj>.<field> = <int>;  <obj>.<field> = <num>;  <obj>.<field>++;
  <obj>.size = <int>;  <arr>[<int> & 7] = <int>;  <arr>[<counter> & 7] = <num>;  <typed>[<index>] = <num>;
  <typed>[<index>] = <int>;  <arr>.push(<int>);  table.set(<int>, <int>);  log(<any>);  log(<int>);  <call>;
  [<intVariable>, <numVariable> = 1] = <arr>;  ({ x: <intVariable>, z: <anyVariable> = 2 } = <obj>);
  view.setInt32(<small>, <num>);  members.add(<int> & 3);  [<intVariable>, <anyVariable>] = countdown(<small>);
  if (<bool>) return <any>;  if (<bool> && <bool>) throw <int>;  if (<bool>) <leave>;  disturb(<int>);`);

export const COMPOUND_STATEMENTS = words(`
  if (<bool>) { <block> }
  if (<bool>) { <block> } else { <block> }
  for (let <newCounter> = 0; <lastCounter> < <small>; <lastCounter>++) { <loop> }
  for (let <newCounter> = 0; <lastCounter> < <arr>.length && <lastCounter> < 6; <lastCounter>++) { <loop> }
  for (var <newCounter> = <int> & 7; <lastCounter> >= 0; <lastCounter> -= 2) { <loop> }
  for (let <newCounter> = 2147483645; <lastCounter> <= 2147483648; <lastCounter>++) { <loop> }
  { let <newCounter> = 0; while (++<lastCounter> < 4 && <bool>) { <loop> } }
  for (const <newCounter> of <arr>.slice(0, 4)) { <loop> }
  for (const <newCounter> of count(<int>)) { <loop> }
  for (const <newCounter> of <bool> ? relay(<int>) : [1, 2]) { <loop> }
  for (const <newCounter> of countdown(<small>)) { <loop> }
  for (const <newCounter> of new Set(members)) { <loop> }
  for (const <newCounter> in <objVariable>) { disturb(); log(Object.hasOwn(<objVariable>, <lastCounter>)); <loop> }
  for (const <newCounter> in <obj>) { log(<objVariable>[<lastCounter>]); <loop> }
  <arr>.forEach((item, place) => { if (place < 4) <intVariable> ^= item - <int>; });
  switch (<int> & 7) { case 0: <block> case 1: <block> break; case 2: case 3: <block> break; default: <block> }
  try { <block> } catch (error) { log(error); <block> }
  try { <block> } finally { <block> }`);

// Changes to the world between calls, or amid one.
export const DISTURBANCES = words(`
  point.x = <odd>;  child.y = <odd>;  other.z = <odd>;  delete point.y;  delete shapes[1].x;  point.z = 1;
  Point.prototype.z = <odd>;  Point.prototype.scale = function (by) { return this.y - by; };
  Legacy.prototype = { scale: (by) => -by, z: 9 };  Object.setPrototypeOf(child, Legacy.prototype);
  Object.defineProperty(Point.prototype, "z", { get() { log("z"); return 6; }, set(v) { log(v); }, configurable: true });
  Object.freeze(other);  ints[1] = <odd>;  ints.length = 1;  delete ints[0];  doubles[2] = <odd>;  holey[9] = 1;
  Array.prototype[1] = 77;  Object.prototype[5] = 0.25;  Object.freeze(mixed);  shapes[2] = new Child(4);
  Member.prototype = { setUp(x) { this.z = x; }, scale };  Object.setPrototypeOf(Heir, Point);  delete child.z;
  shared = <odd>;  scale = function (by) { throw by; };  table.clear();  Math.abs = () => 11;`);

export const ODD_VALUES = words(`
  0  (-0)  (-1)  0.5  NaN  (-Infinity)  2147483647  (-2147483648)  2147483648  4294967296  1e300  "3"  "w"  true
  undefined  null  ({ valueOf() { log("valueOf"); return 2; } })  [4]  5n`);
