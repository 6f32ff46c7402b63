<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>https://shop.example/bookshop</loc></url>
  <url><loc>https://shop.example/shoes.html</loc></url>
</urlset>
