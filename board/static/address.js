// The address bar mirrors the board, and tells Streamlit which prose to write.

export class Address {
  constructor(lab) {
    this.lab = lab;
    addEventListener("popstate", (event) => {
      if (event.isTrusted && this.link !== this.written) lab.open(this.link, {push: false});
    });
    document.addEventListener("click", (event) => {
      const link = event.target.closest?.("a[data-link]");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      lab.open(lab.carry(link.dataset.link));
    });
  }

  /** Relative to the app's root. */
  get link() {
    return location.pathname.slice(this.lab.base.pathname.length) + location.search;
  }

  write(link, {push = false} = {}) {
    clearTimeout(this.retry);
    try {
      const url = new URL(link, this.lab.base);
      if (url.href !== location.href) history[push ? "pushState" : "replaceState"](null, "", url);
      this.written = this.link;
    } catch {
      // Safari allows only so many changes a minute.
      this.retry = setTimeout(() => this.write(link, {push}), 2000);
    }
  }

  /** Streamlit reruns for the address on a history event. The prose depends on no control. */
  announce(subject) {
    if (this.subject && subject !== this.subject) dispatchEvent(new PopStateEvent("popstate"));
    this.subject = subject;
  }
}
