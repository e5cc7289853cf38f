"""The two ways to run the board: on a Streamlit server, and wholly in the browser."""
