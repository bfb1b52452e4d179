FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt "/source[tuning]" \
    && rm -r /source \
    && useradd --create-home fieldlex \
    && install -d -o fieldlex /data

USER fieldlex
ENV FIELDLEX_DATA_DIR=/data NUMBA_CACHE_DIR=/data/kernels
EXPOSE 8000
CMD ["fieldlex", "serve", "--host", "0.0.0.0"]
