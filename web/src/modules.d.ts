// esbuild loads these as text, and as style sheets.
declare module "*.def" {
  const text: string;
  export default text;
}
declare module "*.css";
