// @ts-check
// Two habits of hands that would otherwise do what nobody meant.

/** Makes a box with half-typed text take it now, before whatever comes next. */
export function finishTyping() {
  const box = document.activeElement;
  if (box instanceof HTMLInputElement && box.dataset.box) box.blur();
}

export function guardGestures() {
  // A chart takes no focus, nor does a button on an iPhone, so the box would be left only later.
  addEventListener("pointerdown", ({target}) => target === document.activeElement || finishTyping(), {capture: true});

  // In a dialog or a task, the second half of a double click lands on whatever the first put there.
  /** @param {MouseEvent} event */
  const once = (event) => {
    if (event.detail > 1 && /** @type {Element} */ (event.target).matches("dialog, :is(dialog, .task) :is(button, button *)")) {
      event.stopPropagation();
    }
  };
  addEventListener("click", once, {capture: true});
}
