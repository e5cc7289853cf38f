"""The server: Streamlit's pages, and the board's routes in the same process."""
