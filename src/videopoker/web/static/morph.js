// Updating the page in place, which keeps the focus, the caret and scroll positions.

/** Make the contents of `element` equal to `html`. */
export function morphContents(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
  // Typing changes no attribute, so comparing nodes does not detect it.
  for (const input of element.querySelectorAll("input")) {
    if (input.value !== input.defaultValue) input.value = input.defaultValue;
  }
}

function morphChildren(parent, newParent) {
  const newNodes = [...newParent.childNodes];
  while (parent.childNodes.length > newNodes.length) parent.lastChild.remove();
  newNodes.forEach((newNode, index) => {
    const node = parent.childNodes[index];
    if (!node) parent.append(newNode);
    else if (!isReusable(node, newNode)) node.replaceWith(newNode);
    else if (node.nodeType === Node.TEXT_NODE) {
      if (node.data !== newNode.data) node.data = newNode.data;
    } else if (!node.isEqualNode(newNode)) morphElement(node, newNode);
  });
}

function isReusable(node, newNode) {
  // A reused image would show the previous card until the new one had loaded.
  const hasSameSource = node.getAttribute?.("src") === newNode.getAttribute?.("src");
  return node.nodeName === newNode.nodeName && node.dataset?.key === newNode.dataset?.key && hasSameSource;
}

function morphElement(element, newElement) {
  for (const name of element.getAttributeNames()) {
    // Whether a <details> is open is the player's choice.
    if (name !== "open" && !newElement.hasAttribute(name)) element.removeAttribute(name);
  }
  for (const { name, value } of newElement.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  morphChildren(element, newElement);
}
