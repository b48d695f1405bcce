// Keeps a post's own shortcuts, and a frame's sandbox, from swallowing what the reader does at a table.
import { isTyping } from '../app/table-element.ts';
import { isComposing } from '../kit/element.ts';

/** To the page, a field in a shadow root is no field, so its shortcuts would fire on what the reader types. */
export function guardTyping(element: HTMLElement, signal: AbortSignal): void {
  const guard = (event: KeyboardEvent): void => {
    const isCommand = event.metaKey || (event.ctrlKey && !event.altKey) || ['Tab', 'Escape'].includes(event.key);
    if (!isTyping(event) || (isCommand && !isComposing(event))) return;
    event.stopPropagation();
    // A listener that captures has had the key already.
    const wasTaken = event.defaultPrevented && event.type !== 'keyup' && [...event.key].length === 1;
    if (wasTaken) document.execCommand('insertText', false, event.key);
  };
  for (const type of ['keydown', 'keypress', 'keyup'] as const) element.addEventListener(type, guard, { signal });
}

/** A sandbox without `allow-forms` never fires `submit`. It does click the form's button, for Enter too. */
export function submitByClick(element: HTMLElement, signal: AbortSignal): void {
  const submit = (event: Event): void => {
    const button = event.composedPath().find((target) => target instanceof HTMLButtonElement);
    if (button?.type !== 'submit' || !button.form || event.defaultPrevented) return;
    event.preventDefault();
    button.form.dispatchEvent(new SubmitEvent('submit', { submitter: button, cancelable: true }));
  };
  element.addEventListener('click', submit, { signal });
}
