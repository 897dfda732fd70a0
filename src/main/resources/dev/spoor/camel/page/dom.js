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

/** Makes these the children. What has not changed stays in place, so a selection or the focus outlasts an update. */
export function show(parent, ...children) {
  const wanted = html('div', {}, ...children).childNodes;
  [...wanted].forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) {
      parent.append(node);
    } else if (old.isEqualNode(node)) {
      return;
    } else if (old.nodeType === Node.ELEMENT_NODE && old.cloneNode().isEqualNode(node.cloneNode())) {
      show(old, ...node.childNodes);
    } else {
      old.replaceWith(node);
    }
  });
  while (parent.childNodes.length > children.filter(Boolean).length) {
    parent.lastChild.remove();
  }
}
