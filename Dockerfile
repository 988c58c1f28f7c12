FROM python:3.11-slim-bookworm
ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 QUANTUM_MAFIA_DATA=/data

COPY requirements.txt /source/
RUN pip install -r /source/requirements.txt
COPY . /source
RUN pip install --no-deps /source && rm -r /source \
    && useradd --uid 10001 mafia \
    && install -d -o mafia -g mafia -m 700 /data

USER mafia
WORKDIR /data
EXPOSE 8000
CMD ["quantum-mafia", "serve", "--host", "0.0.0.0"]
