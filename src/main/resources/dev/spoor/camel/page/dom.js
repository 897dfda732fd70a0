// Text reaches the page only as text nodes: the content security policy refuses any other way.

export const byId = id => document.getElementById(id);

function filled(node, attributes, children) {
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  node.append(...children.filter(Boolean));
  return node;
}

export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** Makes these the children. Nodes are changed in place, so a selection or the focus outlasts an update. */
export function show(parent, ...children) {
  const wanted = [...html('div', {}, ...children).childNodes];
  [...parent.childNodes].slice(wanted.length).forEach(node => node.remove());
  wanted.forEach((node, index) => (parent.childNodes[index] ? turn(parent.childNodes[index], node) : parent.append(node)));
}

function turn(old, node) {
  if (old.isEqualNode(node)) return;
  if (old.nodeType !== Node.ELEMENT_NODE || old.nodeName !== node.nodeName) {
    old.replaceWith(node);
    return;
  }
  old.getAttributeNames().filter(name => !node.hasAttribute(name)).forEach(name => old.removeAttribute(name));
  [...node.attributes].forEach(({name, value}) => old.setAttribute(name, value));
  show(old, ...node.childNodes);
}
