FROM python:3.11-slim

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY app.py .
COPY .streamlit/config.toml .streamlit/
COPY linreg linreg
COPY pages pages

RUN useradd --create-home lab
USER lab
# To print its welcome message, Streamlit would ask another host for the public address.
ENV STREAMLIT_SERVER_HEADLESS=true STREAMLIT_LOGGER_HIDE_WELCOME_MESSAGE=true
EXPOSE 8501
ENTRYPOINT ["streamlit", "run", "app.py"]
