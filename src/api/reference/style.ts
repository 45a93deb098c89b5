export const STYLE = `
:root { color-scheme: light dark; --ink: light-dark(#1f2328, #e3e6ea); --paper: light-dark(#fff, #15181c);
  --faint: light-dark(#59626c, #9ba5b0); --line: light-dark(#d9dee3, #333a42); --link: light-dark(#0a5cad, #79b8ff);
  --shade: light-dark(#f2f4f6, #22272d) }
body { max-width: 70rem; margin: 0 auto; padding: 1rem; font: 1rem/1.5 system-ui, sans-serif; color: var(--ink);
  background: var(--paper); overflow-wrap: anywhere }
a { color: var(--link); text-decoration: none }
a:hover, main a { text-decoration: underline }
code, dt b, .type { font-family: ui-monospace, monospace; font-size: .875em }
small, .type, summary, h4 { color: var(--faint) }
summary { cursor: pointer; font-size: .875rem }
h2 { margin: 2.5rem 0 .5rem }
h3 { margin: 0 0 .5rem; font-size: 1.1rem }
h4, h5 { margin: 1rem 0 .25rem; font-size: .875rem }
p, dl { margin: .25rem 0 }
dt { margin-top: .4rem }
dd { margin: 0; font-size: .925rem }
dl { padding-left: .75rem; border-left: 2px solid var(--line) }
article { padding: 1.25rem 0; border-top: 1px solid var(--line) }
.route { padding: .4rem .6rem; border-radius: .3rem; background: var(--shade) }
nav { margin-top: .75rem }
nav ul { margin: 0; padding: 0; list-style: none }
nav > ul { display: flex; flex-wrap: wrap; gap: .5rem 1.25rem }
nav > ul > li > a { font-weight: 600 }
nav ul ul { display: none }
@media (min-width: 50rem) {
  body { display: grid; grid-template-columns: 17rem minmax(0, 1fr); column-gap: 2.5rem }
  nav { grid-area: 1 / 1 / 3; position: sticky; top: 1rem; max-height: calc(100vh - 2rem); overflow-y: auto }
  nav > ul { flex-direction: column }
  nav ul ul { display: block; font-size: .8rem; line-height: 1.7 }
}
`;
