"""One tab's conversation: links, frames, prose, jobs, uploads and lectures. It knows no host."""
