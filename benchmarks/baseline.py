"""The baseline: the overfitting lesson as an ordinary Streamlit app would draw it.

Degree 6, 118 points and a 100 × 100 probability field, fitted by scikit-learn.
"""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.datasets import make_circles
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

X, y = make_circles(118, noise=0.2, factor=0.5, random_state=0)
X = 0.75 * X

lam = 10 ** st.slider("log10 λ", -4.0, 2.0, 0.0, 0.01)
expand = PolynomialFeatures(6, include_bias=False)
model = LogisticRegression(C=1 / lam, max_iter=1000).fit(expand.fit_transform(X), y)

axis = np.linspace(-1.2, 1.2, 100)
grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
field = model.predict_proba(expand.transform(grid))[:, 1].reshape(100, 100)

figure = go.Figure(go.Contour(x=axis, y=axis, z=field, colorscale="RdBu"))
for label in (0, 1):
    figure.add_scatter(x=X[y == label, 0], y=X[y == label, 1], mode="markers", name=str(label))
st.plotly_chart(figure, key="boundary", height=600)
