// Makes the page match an answer in place. Replacing elements would lose focus, animations and a tap under way.

export function morph(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  if (node.nodeName !== fresh.nodeName) return node.replaceWith(fresh);
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = fresh.nodeValue;
    return;
  }
  if (node.open) fresh.open = true; // such as the menu
  for (const name of node.getAttributeNames()) if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  const children = [...node.childNodes];
  const freshChildren = [...fresh.childNodes];
  freshChildren.forEach((child, index) => (children[index] ? morph(children[index], child) : node.append(child)));
  for (const child of children.slice(freshChildren.length)) child.remove();
}
